/* The list of the threads that are sampled, whether they call the library or not.
 *
 * A sample belongs to the path that was on. New samples ring the thread's bell, so its next start
 * or stop skims them: it notes the path for each, and leaves the slow work to the sampler's thread.
 * That thread skims too, for those that stay long in one region. */
#pragma once

#include "base/processes.h"
#include "core/thread.h"
#include "modules/hotspots/recording.h"
#include "modules/hotspots/ring.h"

/* The rate is a prime, so that it does not keep step with a program or with the kernel's tick. */
enum { USUAL_SAMPLING_RATE = 101 };
enum { MAX_SAMPLED_THREADS = 1024, MAX_SKIMMED = 64, MAX_RECENT = 512 };

struct skimmed_sample {
    uint64_t position, ns;
    bool is_in_kernel;
    struct sample_home home;
};

/* LOCK_SAMPLES guards all but what skimming uses. A zeroed entry is free. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): each group has its own owner.
struct sampled_thread {
    pid_t id;
    bool has_left;       /* It has given up its tree, and is about to exit. */
    bool was_refused;    /* It could not get a ring. */
    struct thread *tree; /* It is null if the thread has none. */
    struct ring ring;

    /* Whoever sets this flag may skim. Nobody waits for it. */
    bool is_being_skimmed;
    uint64_t skimmed_up_to;
    uint32_t added, taken; /* These count the entries of `skimmed`, which is a circle. */
    struct skimmed_sample skimmed[MAX_SKIMMED];
    struct recent_samples *recent; /* It is null unless the thread's tree is number 0. */

    /* The rest belongs to the sampler's thread (rounds.c). */
    uint64_t cpu_ns;
    int64_t unexplained_ns; /* The CPU time that no sample stands for yet. */
    uint64_t arrears_ns;    /* The CPU time from before it had a ring. */
    uint64_t skipped_ns;    /* The time of the samples that the next one will stand for too. */
    uint32_t skipped;
    bool is_seen_blocked, waits_for_thread; /* These hold while its CPU time stands still. */
    uint32_t blocked_under;
    /* These tell when its latest stack was recorded, or 0 if it has none, and on which path. */
    uint64_t latest_at_ns;
    uint32_t latest_path;
};

struct sampling_state {
    bool is_on;
    uint64_t period_ns;
    bool uses_timer;
    size_t ring_count;
    unsigned
        hasty_rings; /* So many threads may still open their own rings before the next round. */
    size_t count;    /* The entries past this are free. */
    struct sampled_thread *all;
};

extern HIDDEN struct sampling_state stint_sampling;

/* The caller of these holds LOCK_SAMPLES. The first returns null if the list is full. */
struct sampled_thread *stint_sampled_thread(pid_t id);
void stint_open_ring_of(struct sampled_thread *thread);
void stint_forget_sampled_thread(struct sampled_thread *thread);

/* Returns the path that a thread is on now. The thread may be null. */
struct sample_home stint_home_of(const struct sampled_thread *thread);
void stint_skim(struct sampled_thread *thread);

/* These are for a tree's owner. The first gives it its bell, once it has a ring. */
void stint_sampling_attach(struct thread *self);
void stint_sampling_detach(struct thread *self, bool is_exiting);

static inline struct sampled_thread **stint_sampled_owner(const struct thread *tree)
{
    return stint_tree_slot(&tree->tree, SLOT_OF_hotspots);
}
