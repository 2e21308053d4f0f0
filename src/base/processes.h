/* Processes of this host, as /proc shows them. Without /proc, none is ever found. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>

struct process_mark {
    uint32_t pid;
    /* The token tells it from a process with the same pid on another host, or at another time. */
    uint64_t token;
};

struct process_status {
    struct process_mark mark;
    uint32_t parent;
    uint32_t threads; /* The first thread counts even after it has exited. */
    bool has_lost_first_thread;
    char name[16];
};

enum { THIS_PROCESS = 0 };

/* Returns false if there is no such process, or it has ended. */
bool stint_process_status(uint32_t pid, struct process_status *status);
/* Replaces a process by its parent. Returns false at the top. */
bool stint_process_ascend(struct process_status *status);
/* A process of another host is never seen to run. */
bool stint_process_is_running(struct process_mark mark);
/* Reads a process's arguments, each with a terminator. Returns their length, or 0 on failure. */
size_t stint_process_arguments(uint32_t pid, char *buffer, size_t size);
/* Returns a hash of the host's name, the pid and the start time. */
uint64_t stint_process_token(uint32_t pid, uint64_t began);

/* The rest is about this process. None of it calls malloc or changes errno. */

/* Calls `visit` with each number that names an entry of a folder, such as /proc/self/task. */
void stint_list_numbers(const char *folder, void (*visit)(void *context, int number),
                        void *context);
/* Counts the threads, or returns 0. It needs no descriptor, and costs less than the status. */
uint32_t stint_own_thread_count(void);

/* Returns the clock of a thread's CPU time, which cannot be read once the thread has gone. */
static inline clockid_t stint_thread_clock(pid_t thread)
{
    enum { ID_SHIFT = 3, EXACT_AND_PER_THREAD = 6 };
    return (clockid_t)(~(uint32_t)thread << ID_SHIFT | EXACT_AND_PER_THREAD);
}

/* These two are safe in a signal handler. The first returns 0 if the clock cannot be read. */
uint64_t stint_clock_ns(clockid_t clock);
/* Copies memory that may not be mapped, and returns how many bytes were. */
size_t stint_read_memory(uintptr_t from, void *to, size_t bytes);
