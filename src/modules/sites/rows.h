/* The sites of a whole profile as people see them: one row for each path, call and calling line. */
#pragma once

#include "modules/sites/list.h"
#include "profile/profile.h"

/* The texts are the profile's. */
struct site_row {
    uint32_t path;              /* The path on which the call was made, or NO_PARENT. */
    const struct row *own_path; /* The call's own path, if it is a row of the tree. */
    const char *call;
    struct site_frame caller; /* Its texts are empty if the place is not known. */
    const char *via;          /* The function of the program's layer that it called, or "". */
    struct site_figures figures;
};

struct site_rows {
    struct site_row *all; /* The costliest comes first. The caller frees the array. */
    size_t count;
};

/* Returns false when memory has run out. */
bool stint_site_rows(const struct profile *profile, struct site_rows *rows);

/* Returns whether a row's time has been split into waiting and the rest. */
bool stint_knows_waiting(const struct profile *profile, const struct site_row *row);
/* Returns the mean size of the messages, or a negative number if there are none. */
double stint_mean_message_bytes(const struct site_figures *figures);
/* Returns a frame's source without its folder, or else its address. */
const char *stint_brief_place(const struct site_frame *frame);

/* Returns the mean size of a parallel region's teams, and 1 for any other site. */
static inline double stint_team_size(const struct site_figures *figures)
{
    return figures->calls && figures->threads ? (double)figures->threads / (double)figures->calls
                                              : 1;
}
