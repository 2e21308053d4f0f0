/* The OpenMP module's records in the arena. A team's figures lie in the tree of the thread that
 * forked it. All times are in ticks, and only a tree's owner writes its records. */
#pragma once

#include "modules/slots.h"

/* These are the figures of one parallel region, summed over its calls. A time is summed over the
 * team too, unless its comment says otherwise. */
enum site_figure {
    SITE_CALLS,
    SITE_THREADS,  /* The sizes of its teams. */
    SITE_BARRIERS, /* The waits of the forking thread, apart from the closing barrier. */
    SITE_TOTAL,
    SITE_USEFUL,
    SITE_WAIT,      /* What the total has beyond these two is the cost of the fork and the join. */
    SITE_IMBALANCE, /* The time by which each thread worked less than the busiest of its call. */
    SITE_LOST,      /* The wall time that the waiting stands for. */
    SITE_FIGURES,
    FIRST_SITE_TIME = SITE_TOTAL
};

/* These are the figures of a path. A record has the first few, for the path alone. Rows have all,
 * and theirs include their children's. Only the first two count nested teams. */
enum path_figure {
    PATH_WAIT,
    PATH_LOST,     /* The wall time that the waiting stands for. */
    PATH_PARALLEL, /* The wall time in parallel regions. */
    PATH_TEAMS,    /* That time summed over the teams, of which the next two are parts. */
    PATH_USEFUL,
    PATH_IMBALANCE,
    /* The wall time outside parallel regions and MPI. A record has here the time in teams of one
     * thread, which is serial if the program has larger teams too. */
    PATH_SERIAL,
    RECORDED_FIGURES,
    PATH_LOST_TO_MPI = RECORDED_FIGURES, /* What a team loses if it waits for thread 0's MPI. */
    PATH_IDLE,                           /* The time of the threads that were in no team. */
    PATH_IDLE_IN_MPI,                    /* The part of that during which thread 0 was in MPI. */
    PATH_WORKERS_IN_MPI,                 /* The time in MPI of the threads that were forked. */
    PATH_FIGURES
};

/* A site is one parallel region on one path. */
struct team_site {
    uint64_t figures[SITE_FIGURES];
    stint_ref older_site;
    /* These name code addresses: the region's body, and the call that forks. Either may be 0. */
    stint_ref body, caller;
    stint_ref members; /* An array with the useful time of each member of the team. */
    uint32_t member_count, widest_team;

    /* The rest is owner only. */
    struct team_path *path;
    const struct name *anchor;
};

struct team_path {
    uint64_t figures[RECORDED_FIGURES];
    stint_ref newest_site;
    stint_ref anchor;   /* The name under which the workers know the path (core/anchors.h). */
    uint32_t is_inside; /* The path was first started within a parallel region. */
};

/* This lies in a tree's slot. */
struct tree_teams {
    stint_ref top_level; /* The team_path of the teams that were forked outside any region. */
    uint32_t has_sites;
    uint32_t widest_team; /* Nested teams do not count. */
    /* These describe the outermost team that is running, unless the site is 0. */
    stint_ref open_site;
    uint32_t open_size, nodes_before_open;
    uint64_t open_since;
};

static inline struct tree_teams *stint_tree_teams(const struct tree *tree)
{
    return stint_tree_slot(tree, SLOT_OF_openmp);
}

extern const struct reader stint_openmp_reader;
