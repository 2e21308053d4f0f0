/* This file finds the whole time of a run, of which the reports show shares. */
#include "profile/shares.h"

#include <string.h>

#include "profile/notes.h"

bool stint_has_shape(const struct profile *profile, const char *shape)
{
    const char *own = stint_notes_get(profile, NOTE_RUN, SHAPE_NOTE);
    return own && strcmp(own, shape) == 0;
}

double stint_whole_ns(const struct profile *profile)
{
    const bool has_tree = !stint_has_shape(profile, "summary");
    double sum = 0;
    double longest = 0;
    for (const struct row *path = profile->paths.rows;
         path < profile->paths.rows + profile->paths.count; path++) {
        const double ns = (double)path->stats.rank_sum_ns;
        if (has_tree && path->parent == NO_PARENT && path->stats.first_seen.thread == 0)
            sum += ns;
        longest = ns > longest ? ns : longest;
    }
    return sum > longest ? sum : longest;
}
