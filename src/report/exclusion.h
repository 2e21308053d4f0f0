/* An exclusion is what is left of a profile's tree after `gptl report --exclude`. */
#pragma once

#include "profile/profile.h"

/* As with a filter at run time, a row that --exclude leaves out gives its self time to its caller,
 * and what it called goes under that caller. */
struct exclusion {
    bool *is_excluded; /* It has an element for each region. */
    /* These paths are left, with sections of their own. One that was joined from several has no
     * threads, and its extremes over the ranks are unknown. */
    struct rows paths;
};

/* Leaves out the regions that match a list of patterns with commas between. It changes the self
 * times and counts in the profile too. */
struct exclusion exclude_rows(struct profile *profile, const char *patterns);
void exclusion_free(struct exclusion *exclusion);
