/* A job whose ranks are forked processes, each on an injected clock of its own. Its calls pass the
 * ranks' times around instead of data, so every wait is known exactly. */
#pragma once

#include "../../support.h"
#include "modules/waiting/series.h"
#include "modules/waiting/waiting.h"

enum { MOST_RANKS = 8, TRANSFER_NS = 1000 };

extern int rank, ranks;

/* Runs a program on so many ranks, and returns the merged profile. That lasts until the next job.
 * `before_start` may be null. */
const struct profile *run_job(int count, void (*program)(void), void (*before_start)(void));
/* Returns how long all ranks of the last job waited for later ones, by their clocks. */
uint64_t true_wait_ns(void);

/* The rest are for the ranks' programs. */

void idle(uint64_t ns);
void work(const char *region, uint64_t ns);

/* A team is a set of ranks, with a bit for each, and the number of its group on this rank. */
struct team {
    unsigned members;
    int group;
};

struct team world(void);
struct team team_of(unsigned members);

/* These take TRANSFER_NS once the ranks that they need have come. */
void allreduce(struct team team);
/* This is quicker, since the caller knows how long it waits for the world. */
void allreduce_after(uint64_t wait_ns);
void broadcast(int root);
void send_to(int peer);
void receive_from(int peer);
/* Swaps with both neighbours in a ring, as the MPI function of that name. */
void swap_halos(const char *function);
/* Sends a byte a nanosecond, in an MPI function that needs no other rank. */
void transfer(const char *function, uint64_t ns);

/* These read the last job's regions, and give 0 for one that it lacks. */
uint64_t wait_in(const char *region);
uint64_t blame_on(const char *region);
const struct row *region_named(const char *name);
