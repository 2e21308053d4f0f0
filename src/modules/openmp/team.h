/* This follows teams from their fork to their join, whichever runtime reports them.
 *
 * Each member is either working or waiting, and sums up its work in a seat of its own. At the join
 * the forking thread reads the seats and keeps the accounts, so no member waits for another. The
 * runtime's barriers order these accesses. They are atomic since a race detector cannot see those.
 */
#pragma once

#include "modules/openmp/site_records.h"

/* These are the program's function and its argument, for a runtime that is told of ours instead. */
struct team_work {
    /* GCC's runtime finds a region's task reductions through the first word of the argument. */
    void *first_word;
    void (*body)(void *data);
    void *data;
    const struct gomp *runtime;
};

/* A membership is what a thread knows of the innermost team that it is in. */
struct membership {
    struct seat *seat; /* It is null outside a team. */
    const struct name *anchor;
    const struct node *base; /* The thread's top node when it joined the team. */
    uint64_t since;          /* When it last began to work or to wait. */
    uint32_t threads;        /* The product of the sizes of the teams around it. */
    enum clock clock;
    bool is_working;
    bool is_alone; /* It never waits, so it need not read the clock. */
};

struct seat {
    uint64_t began, ended, useful; /* The thread ended when it last stopped working. */
    uint64_t placed;               /* The waiting that it has charged to paths of its own. */
    uint64_t waits;
} __attribute__((aligned(2 * CACHE_LINE))); /* Processors fetch lines in pairs. */

/* A team is never unmapped, so a late callback cannot write to memory that has another use. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the members read only the first line.
struct team {
    struct team_work work;
    const struct name *anchor;
    uint32_t capacity, threads_around;
    enum clock clock;

    /* The rest belongs to the forking thread. */
    struct team *next __attribute__((aligned(2 * CACHE_LINE)));
    struct membership outer;
    struct team_site *site;
    const struct node *path;
    uint64_t run, began, parallel_ticks_before;
    uint32_t size, nodes_before;
    bool is_shown_open;
    struct seat seats[];
};

/* Tells whether a team that is forked now may be measured. */
bool stint_teams_are_measured(void);

/* The forking thread calls these two. The first returns null if the team is not measured, and the
 * second takes the innermost team for which it did not. */
struct team *stint_team_fork(struct fork_point point, uint32_t most_threads);
void stint_team_join(void);

/* Each member calls this as it begins to work. The team may be null. */
void stint_team_enter(struct team *team, uint32_t index, uint32_t size);

/* These return false, and do nothing, if the thread is in that state already or in no team. */
bool stint_member_waits(void);
bool stint_member_works(void);

/* Reports that some tasks run unseen. All the time in a team is useful from then on. */
void stint_teams_distrust_waiting(void);

/* Tells whether LLVM's runtime serves another tool (ompt.c). The call also makes a static link take
 * that file, to which only the runtime would otherwise refer. */
bool stint_ompt_has_other_tool(void);

/* Sends the loaded files' calls of GCC's runtime through the library (gomp.c). */
void stint_gomp_redirect(void);
