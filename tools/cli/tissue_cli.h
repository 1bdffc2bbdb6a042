// What the commands that make tissue share.
#pragma once

#include "tools/cli/cli.h"
#include "tools/run/tissue_pass.h"

#define TISSUE_OPTIONS                                                                                       \
    {"tets", "N", "how many tetrahedra (default 15000)"},                                                    \
        {"fat", "M", "the fat's thickness over the trunk, in metres"},                                       \
        {"skin", "FILE", "a closed mesh to use as the skin, or a .yaml file with a scenario's 'skin' key"},  \
    {                                                                                                        \
        "threads", "N", "how many to use (default: all cores); the result does not depend on it"             \
    }

// Reads whichever of a scenario's tissue keys the command has as options.
TissueOptions *tissue_options_given(const Arguments *arguments, const Model *model);
void print_tissue(const TissuePass *pass);
