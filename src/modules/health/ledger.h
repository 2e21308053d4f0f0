/* The ledger turns a series of looks at the process into its record of health. Each look adds what
 * has happened since the one before. The ledger reads no clock, so a test can replay stored files.
 */
#pragma once

#include "modules/health/probe.h"

enum { MOST_WATCHED_THREADS = 4096 };

/* The library's own threads have a part in these totals, which the ledger takes out. */
struct usage {
    uint64_t cpu_ns, system_ns, minor_faults, major_faults, peak_bytes;
};

/* This is what the one who looks knows without /proc. */
struct look {
    uint64_t ns;
    struct usage usage;
    uint64_t address_limit, data_limit; /* These are 0 if there is none. */
    uint64_t steps;                     /* So many have ended. */
    uint64_t main_cpu_ns;
    uint32_t thread_count;
    bool is_at_end_of_step;
    bool is_thorough; /* A report follows, so what is seldom read is read now. */
    bool is_optional; /* A glance may do instead. */
    pid_t main_thread, caller;
    bool (*is_own_thread)(pid_t thread);
    /* This returns the region that a thread is in, or "". The pointer may be null. */
    const char *(*region_of)(pid_t thread);
};

struct watched_thread {
    pid_t id;
    enum activity activity; /* What it was last found doing. */
    bool is_own, is_alive;
    struct thread_times times; /* As last read. */
    struct io_counts io;       /* Only the library's own threads have this. */
    /* These count from the ledger's start. */
    struct thread_times gained;
    uint64_t life_ns;
    /* It was neither running nor waiting for a processor for so long, and no cause has been seen.
     */
    int64_t unexplained_ns;
    uint64_t writing_ns; /* This is the part of that time for which writes could account. */
    bool was_on_file;    /* When it was last found blocked, it was on a file. */
};

/* These are the gains of the program's threads between two looks. */
struct thread_gains {
    struct thread_times times;
    uint64_t own_cpu_ns;
    uint32_t alive, exited;
    /* These two are by activity. Of the threads beside the main one, the most blocked counts. */
    uint64_t main_ns[BLOCKED_ON_PAGE + 1], other_ns[BLOCKED_ON_PAGE + 1];
    uint64_t busiest_ns; /* The most that one thread ran or wanted to. */
};

/* A weighted vote finds the text that has over half of all the weight, if one has. */
struct vote {
    char text[HEALTH_TEXT_BYTES];
    uint64_t lead, weight, total; /* The weight is what the text has had since it took the lead. */
};

/* Blocked time counts only once its cause has been seen several times. */
struct suspicion {
    uint64_t sightings, withheld_ns;
};

/* A restart zeroes all of this. */
struct tally {
    uint64_t looks;
    uint64_t usual_gap_ns;
    uint64_t unused_ns; /* Recent wall time in which no thread is known to have wanted a core. */
    struct suspicion suspicions[BLOCKED_ON_PAGE + 1];
    bool is_using_disk, has_lost_thread; /* These are what the last look found. */
    uint64_t disk_writes; /* So many calls before the last look can have waited for a disk. */
    struct vote region, call, file;
    int64_t unseen_cpu_ns;      /* What threads used after they were last seen, or unseen. */
    struct thread_times exited; /* The gains of the threads that have exited. */
    uint64_t unfinished_step[STEP_FIGURES];
    uint64_t throttled_before_ns;
    uint64_t limits_read_at_ns, limits_read_at_size;
    /* For each count of busy threads, the time that the threads wanted while it held. */
    uint64_t weight_of_count[MOST_WATCHED_THREADS + 1];
};

/* A zeroed ledger needs only its probe's root. */
struct ledger {
    struct probe probe;
    struct health_record record;
    struct tally tally;
    struct look last;
    struct io_counts own_io, programs_io;
    uint64_t own_cpu_ns, programs_cpu_ns;
    uint32_t thread_count;
    struct watched_thread threads[MOST_WATCHED_THREADS];
};

/* Forgets all gains so far, and counts from this look on. The host's name, its count of processors
 * and the binding are left to the caller. */
void stint_ledger_restart(struct ledger *ledger, const struct look *look);
void stint_ledger_add(struct ledger *ledger, const struct look *look);
/* A process is calm if it has only computed since the last look, with the same threads and memory.
 * A look can then be left out, unless the last is too old, and the next gets these gains too. */
enum glance { EVENTFUL, CALM_BUT_DUE, CALM };
enum glance stint_ledger_glance(struct ledger *ledger, const struct look *look);

/* Returns the most of the kernel's time that is put down to so much reading and writing. */
uint64_t stint_most_kernel_ns(uint64_t calls, uint64_t bytes);

/* These are parts of a look, for ledger.c. */
struct thread_gains stint_look_at_threads(struct ledger *ledger, const struct look *look);
void stint_count_busy_threads(struct ledger *ledger, const struct look *look,
                              struct thread_gains gains);
void stint_vote(struct vote *vote, const char *text, uint64_t weight);
