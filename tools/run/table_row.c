#include "tools/run/table_row.h"

#include "base/names.h"

void row_put(TableRow *row, const char *name, const char *part, double value) {
    if (row->values) {
        row->values[row->count++] = value;
        return;
    }
    *APPEND(row->scope, row->names, row->count) =
        scope_format(row->scope, "%s%s%s%s%s", row->agent ? row->agent : "", row->agent ? "." : "", name,
                     part ? "." : "", part ? part : "");
}

void row_put_point(TableRow *row, const char *name, Vec3 point) {
    for (int i = 0; i < 3; i++)
        row_put(row, name, WORDS("x", "y", "z")[i], vec_at(point, i));
}

void row_put_pose(TableRow *row, const char *name, Vec3 point, Quat turn) {
    row_put_point(row, name, point);
    for (int i = 0; i < 4; i++)
        row_put(row, name, WORDS("qx", "qy", "qz", "qw")[i], ((double[]){turn.x, turn.y, turn.z, turn.w})[i]);
}
