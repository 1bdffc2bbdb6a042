// Opens a soft body: a body file that has `masses` in place of bones.
#pragma once

#include "base/yml.h"
#include "body/soft/soft_body.h"

// False also if the name is of no body that can be read.
bool is_soft_body(Scope *scope, const char *name, Place named_at);
const SoftBody *soft_body_load(Scope *scope, const char *name, Place named_at);
