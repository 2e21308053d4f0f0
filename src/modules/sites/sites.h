/* A site is a place in the program that calls MPI or forks a team of threads. The modules that see
 * such calls add their sites to a snapshot's paths. This module names, merges and shows them. */
#pragma once

#include "profile/snapshot.h"

/* A site is told apart by up to this many return addresses, so that a program's thin layer over MPI
 * does not hide its users. */
enum { MAX_CALLERS = 4, MAX_SITES = 4096 };

/* These are sums over threads and ranks. */
struct site_figures {
    stint_wide total_ns, wait_ns;
    stint_wide bytes[DIRECTIONS];
    uint64_t messages[DIRECTIONS];
    uint64_t calls;
    /* Only a parallel region has these: the sum of its teams' sizes, and the time that they worked.
     * What its total has beyond that and the waiting is the cost of forking and joining. */
    uint64_t threads;
    stint_wide useful_ns;
};

struct code_place;

struct new_site {
    const char *call; /* Null if the path is that of the call itself, as an MPI call's is. */
    uint64_t key;     /* This tells the site from the path's others in stint_site_add_waiting. */
    /* These are from stint_address_name, innermost first, up to a null. All but the last lie in
     * short functions. A parallel region has instead the place that forks, or else its body and
     * then that place, to fall back on.
     */
    const struct name *callers[MAX_CALLERS];
    struct site_figures figures;
};

/* Adds sites to the sections of a snapshot's path. Returns false when memory has run out. */
bool stint_sites_add(struct section_list **sections, const struct new_site *sites, size_t count);

/* Returns which of a place and its fall-back names a site better. Either may be null. */
const struct code_place *stint_better_place(const struct code_place *place,
                                            const struct code_place *fall_back);

/* Says that so much of a site's time was waiting. Returns false if the path lacks that site. */
bool stint_site_add_waiting(struct snapshot_path *path, uint64_t key, uint64_t ns);
