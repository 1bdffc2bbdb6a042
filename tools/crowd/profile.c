#include "tools/crowd/profile.h"

static const double SPACING = 0.01, LEVEL = 0.002, WINDOW = 3; // m
// Height only tells apart places that lie above one another.
static const double HEIGHT_WEIGHT = 1e-4;

int profile_from_path(const Vec3 *path, int count, double first_frame, ProfilePoint *points) {
    int kept = 0;
    bool level = true;
    for (int i = 0; i < count; i++) {
        level &= fabs(path[i].y - path->y) < LEVEL;
        if (!kept || vec_distance(path[i], points[kept - 1].at) >= SPACING)
            points[kept++] = (ProfilePoint){path[i], first_frame + i};
    }
    return level ? 0 : kept;
}

void profile_advance(Profile *profile, double frame) {
    while (profile->now + 1 < profile->count && profile->points[profile->now + 1].frame <= frame)
        profile->now++;
}

double profile_height(const Profile *profile, Vec3 near) {
    const Vec3 weights = {1, HEIGHT_WEIGHT, 1};
    double height = NAN, least = INFINITY;
    for (int way = -1; way <= 1; way += 2) {
        double walked = 0;
        for (int i = profile->now; i + way >= 0 && i + way < profile->count && walked < WINDOW; i += way) {
            Vec3 from = profile->points[i].at, along = vec_sub(profile->points[i + way].at, from),
                 weighted = vec_times(along, weights), off = vec_sub(near, from);
            double share = clamp(vec_dot(off, weighted) / vec_dot(along, weighted), 0, 1);
            off = vec_step(off, along, -share);
            if (vec_dot(off, vec_times(off, weights)) < least) {
                least = vec_dot(off, vec_times(off, weights));
                height = from.y + share * along.y;
            }
            walked += vec_length(along);
        }
    }
    return height;
}
