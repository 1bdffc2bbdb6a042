// The HDF5 files of Jülich's Pedestrian Dynamics Data Archive: a dataset `trajectory` of records in metres,
// with the attribute `fps`, and the walkable area as the file's attribute `wkt_geometry`.
#include "tools/crowd/sightings.h"

#include <hdf5.h>
#include <string.h>

enum { ROWS_AT_ONCE = 65536 };

// HDF5 converts each field from whatever numbers the file has.
typedef struct {
    int64_t id;
    double frame, x, y, z;
} Record;

static void release(void *handle) {
    H5Idec_ref(*(hid_t *)handle);
}

// It is closed with the scope, and is negative if the call that gave it failed.
static hid_t keep(Scope *scope, hid_t handle) {
    if (handle >= 0)
        scope_defer(scope, release, COPY(scope, hid_t, &handle, 1));
    return handle;
}

// Negative unless it has one value.
static hid_t open_attribute(Scope *scope, hid_t owner, const char *name) {
    hid_t attribute = keep(scope, H5Aopen(owner, name, H5P_DEFAULT));
    return H5Sget_simple_extent_npoints(keep(scope, H5Aget_space(attribute))) == 1 ? attribute : -1;
}

// NULL if there is none.
static const char *read_text_attribute(Scope *scope, hid_t owner, const char *name) {
    hid_t attribute = open_attribute(scope, owner, name), type = keep(scope, H5Aget_type(attribute));
    if (H5Tget_class(type) != H5T_STRING)
        return NULL;
    if (!H5Tis_variable_str(type)) {
        char *text = NEW(scope, char, H5Tget_size(type) + 1);
        return H5Aread(attribute, type, text) < 0 ? NULL : text;
    }
    char *own = NULL;
    const char *text =
        H5Aread(attribute, type, (void *)&own) < 0 || !own ? NULL : scope_text(scope, own, strlen(own));
    H5free_memory(own);
    return text;
}

static hid_t record_type(Scope *scope, hid_t dataset, Place place) {
    static const struct {
        const char *name;
        size_t offset;
    } FIELDS[] = {{"id", offsetof(Record, id)},
                  {"frame", offsetof(Record, frame)},
                  {"x", offsetof(Record, x)},
                  {"y", offsetof(Record, y)},
                  {"z", offsetof(Record, z)}};
    hid_t stored = keep(scope, H5Dget_type(dataset)),
          type = keep(scope, H5Tcreate(H5T_COMPOUND, sizeof(Record)));
    for (int i = 0; i < COUNT(FIELDS); i++) {
        if (H5Tget_member_index(stored, FIELDS[i].name) >= 0)
            H5Tinsert(type, FIELDS[i].name, FIELDS[i].offset, i ? H5T_NATIVE_DOUBLE : H5T_NATIVE_INT64);
        else if (i + 1 < COUNT(FIELDS))
            fail(scope, place, "the dataset 'trajectory' has no field '%s'; it needs id, frame, x and y",
                 FIELDS[i].name);
    }
    return type;
}

bool is_hdf5(const char *path) {
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL); // or it prints its errors
    return H5Fis_hdf5(path) > 0;
}

void read_hdf5(Sightings *sightings) {
    Scope *scope = scope_child(sightings->scope);
    Place place = IN_FILE(sightings->path);
    hid_t file = keep(scope, H5Fopen(sightings->path, H5F_ACC_RDONLY, H5P_DEFAULT));
    if (file < 0)
        fail(scope, place, "this HDF5 file is damaged, cut short or being written; copy it again");
    hid_t dataset = keep(scope, H5Dopen2(file, "trajectory", H5P_DEFAULT)),
          space = keep(scope, H5Dget_space(dataset));
    if (H5Sget_simple_extent_ndims(space) != 1)
        fail(scope, place,
             "this HDF5 file has no list called 'trajectory', as those of Jülich's archive do; save its rows "
             "as CSV");
    hid_t type = record_type(scope, dataset, place);
    Hints stated = {.unit = 1};
    H5Aread(open_attribute(scope, dataset, "fps"), H5T_NATIVE_DOUBLE, &stated.fps);
    double fps = sightings_settle(sightings, stated, true, place);
    Record *records = NEW(scope, Record, ROWS_AT_ONCE);
    hsize_t total = (hsize_t)H5Sget_simple_extent_npoints(space);
    if (total > MOST_ROWS)
        fail(scope, place, "there are more than %d rows; split the file", MOST_ROWS);
    for (hsize_t first = 0, count; first < total; first += count) {
        count = total - first < ROWS_AT_ONCE ? total - first : ROWS_AT_ONCE;
        H5Sselect_hyperslab(space, H5S_SELECT_SET, &first, NULL, &count, NULL);
        if (H5Dread(dataset, type, keep(scope, H5Screate_simple(1, &count, NULL)), space, H5P_DEFAULT,
                    records) < 0)
            fail(scope, place,
                 "the dataset 'trajectory' is damaged, or does not hold numbers; write it again");
        for (const Record *record = records; record < records + count; record++) {
            char id[32];
            snprintf(id, sizeof id, "%lld", (long long)record->id);
            if (isnan(record->x + record->y))
                sightings_leave_out(sightings, place);
            else
                sightings_add(sightings, id, record->frame / fps, vec3(record->x, record->y, record->z),
                              place);
        }
    }
    const char *geometry = read_text_attribute(scope, file, "wkt_geometry");
    if (geometry)
        sightings_take_walls(sightings, geometry);
    scope_destroy(scope);
}
