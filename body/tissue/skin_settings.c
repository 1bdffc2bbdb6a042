// The keys `fat` and `skin` of a scenario's `tissue`.
#include "base/file.h"
#include "body/tissue/skin.h"

SkinSettings skin_settings_read(Scope *scope, const Model *model, const Yml *tissue) {
    (void)scope, (void)model;
    return (SkinSettings){.fat = yml_number_or(tissue, "fat", 0, 0.05, USUAL_FAT),
                          .scale = 1,
                          .axes = MAT3_IDENTITY,
                          .fit = true};
}
