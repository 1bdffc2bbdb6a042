#include "tools/export/export.h"

int *coordinate_owners(Scope *scope, const Body *body) {
    int count = body->coordinate_names.count, *owners = NEW(scope, int, count);
    for (int b = body->bone_names.count - 1; b > GROUND; b--)
        for (int a = 0; a < body->bones[b].axis_count; a++)
            if (body->bones[b].axes[a].amount.coordinate >= 0)
                owners[body->bones[b].axes[a].amount.coordinate] = b;
    for (int c = 0; c < count; c++) // one that moves nothing stays beside the one before it
        if (owners[c] == GROUND)
            owners[c] = c ? owners[c - 1] : 1;
    return owners;
}
