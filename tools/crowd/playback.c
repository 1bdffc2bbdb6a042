#include "tools/crowd/playback.h"

// Time in which nobody is present is skipped.
void play_tracks(Crowd *crowd, Tracks *tracks, const Progress *progress) {
    const Names *names = &tracks->sightings->people;
    int *seen = NEW(crowd->scope, int, names->count), *leaving = NEW(crowd->scope, int, names->count);
    Placing placing;
    for (bool more = tracks_next(tracks, &placing); more;) {
        long long frame = placing.frame;
        int seen_count = 0, leaving_count = 0;
        for (; more && placing.frame == frame; more = tracks_next(tracks, &placing)) {
            crowd_move(crowd, placing.person, names->names[placing.person],
                       (sinew_root){{placing.at.x, 0, placing.at.z}, placing.heading});
            if (placing.stage != STAGE_UNSEEN)
                seen[seen_count++] = placing.person;
            if (placing.stage == STAGE_LAST)
                leaving[leaving_count++] = placing.person;
        }
        crowd_step(crowd);
        crowd_record(crowd, frame, seen, seen_count);
        while (leaving_count)
            crowd_leave(crowd, leaving[--leaving_count]);
        progress->report(progress->context, "running",
                         more ? fmax(0, (double)frame / (double)(tracks->last_frame + 1)) : 1);
    }
}
