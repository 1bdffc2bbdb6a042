#include "body/tissue/flesh.h"
