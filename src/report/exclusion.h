/* gptl report --exclude. As with a filter at run time, a row that is left out gives its self time
 * to its caller, and what it called goes under that caller. */
#ifndef STINT_REPORT_EXCLUSION_H
#define STINT_REPORT_EXCLUSION_H

#include "profile/profile.h"

struct exclusion {
    bool *is_excluded; /* For each region. */
    /* The paths that are left. Where several have become one, its extremes over ranks cannot be
     * known, and it has no threads. */
    struct rows paths;
};

/* The patterns have commas between. It moves the self times and counts in the profile too. */
struct exclusion exclude_rows(struct profile *profile, const char *patterns);
void exclusion_free(struct exclusion *exclusion);

#endif
