// The energy that muscles use, by the model of Umberger, Gerritsen and Martin (2003) as Uchida et al. (2016)
// revised it. That is what OpenSim's Umberger2010MuscleMetabolicsProbe gives by default.
#pragma once

#include "body/muscle/muscles.h"

#define BASAL_METABOLIC_RATE 1.2 // W for each kilogram of the body

typedef struct {
    double excitation, activation;
    double length; // m, of the fibres
    double speed;  // m/s, of their lengthening
} FibreState;

// In kg, from its peak force, its specific tension and its fibres' length.
double muscle_mass(const Muscle *muscle);
// Heat and work together, in W.
double metabolic_rate(const Hill *hill, FibreState state);
// The same for one muscle, as the last step left it.
double muscles_metabolic_rate(const Muscles *muscles, int muscle);
