#include "tools/crowd/playback.h"

static void place(Crowd *crowd, const Tracks *tracks, const Placing *placing) {
    const Sightings *sightings = tracks->sightings;
    int person = placing->person;
    sinew_root root = {{placing->at.x, placing->at.y, placing->at.z}, placing->heading};
    if (!crowd->record->people[person].agent) {
        Scope *scope = scope_child(crowd->scope);
        crowd_enter(crowd, person, sightings->people.names[person], sightings->heights[person], root,
                    (Visit){scope, .profile = tracks_profile(tracks, scope, placing)});
    }
    crowd_move(crowd, person, placing->frame, root);
}

// Time in which nobody is present is skipped.
void play_tracks(Crowd *crowd, Tracks *tracks, const Progress *progress) {
    const Names *names = &tracks->sightings->people;
    int *seen = NEW(crowd->scope, int, names->count), *leaving = NEW(crowd->scope, int, names->count);
    Placing placing;
    for (bool more = tracks_next(tracks, &placing); more;) {
        long long frame = placing.frame;
        int seen_count = 0, leaving_count = 0;
        for (; more && placing.frame == frame; more = tracks_next(tracks, &placing)) {
            place(crowd, tracks, &placing);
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
