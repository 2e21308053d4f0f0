/* The probe reads what Linux tells of this process in /proc, and of its control groups in /sys. It
 * calls no malloc, and keeps no file open. */
#pragma once

#include <sys/types.h>

#include "base/processors.h"
#include "modules/health/ranks.h"

enum { PROBE_PATH_BYTES = 1024, WATCHED_DESCRIPTORS = 256 };

/* These are the bytes and calls of read, write and their relatives. */
struct io_counts {
    uint64_t read, written, calls;
    uint64_t stored; /* The bytes that came from a disk, or are bound for one. */
};

/* The files of a control group lie in its folder, and have other names in version 2. */
struct control_group {
    char folder[PROBE_PATH_BYTES];
    uint64_t limit; /* It is 0 if there is none. */
    bool is_version_2;
};

struct probe {
    const char *root;     /* This comes before each path. It is empty, except in tests. */
    struct io_counts own; /* What the probe itself has read. */
    struct control_group memory, cpu;
    uint64_t offsets[WATCHED_DESCRIPTORS];
    char text[16384]; /* The file that was read last. */
};

/* Reads a file into the probe's text. Returns false if it is missing or empty. */
bool stint_probe_read(struct probe *probe, const char *format, ...) PRINTF_LIKE(2, 3);
/* Returns the number on the line of the text that begins with the key, or 0. */
uint64_t stint_probe_number(const struct probe *probe, const char *key);

/* Calls `visit` with each number that names an entry of a folder under /proc/self. */
void stint_probe_list(const struct probe *probe, const char *folder,
                      void (*visit)(void *context, int number), void *context);

struct thread_times {
    uint64_t cpu, runqueue;
};

/* These return false if the kernel does not tell. The thread 0 stands for the whole process. */
bool stint_probe_times(struct probe *probe, pid_t thread, struct thread_times *times);
bool stint_probe_io(struct probe *probe, pid_t thread, struct io_counts *counts);
/* Returns the list of the processors that a thread may use, until the next reading. */
const char *stint_probe_cpu_list(struct probe *probe, pid_t thread);

enum activity { RUNNING, SLEEPING, BLOCKED_ON_FILE, BLOCKED_ON_PAGE };

struct sighting {
    enum activity activity;
    const char *call; /* The system call on a file, or "". */
    char file[HEALTH_TEXT_BYTES];
};

/* `likeliest` is what the process's recent counts suggest. It stands for an uninterruptible wait
 * whose system call is not known. */
struct sighting stint_probe_sight(struct probe *probe, pid_t thread, enum activity likeliest);
/* Returns how far the open files' offsets have moved since the last call, and names the file whose
 * offset moved most. */
uint64_t stint_probe_offsets(struct probe *probe, char file[HEALTH_TEXT_BYTES]);

/* Finds the control groups with the lowest limits: the process's own, or some above them. */
void stint_probe_find_groups(struct probe *probe);
/* Returns the bytes that the group holds and cannot drop, so not its cache of files. */
uint64_t stint_probe_group_memory(struct probe *probe);
/* Returns the nanoseconds for which the quota has ever held the group back. */
uint64_t stint_probe_group_throttled(struct probe *probe);
