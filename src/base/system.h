/* This is what the library asks of the operating system. Nothing here calls malloc, or changes
 * errno unless its comment says so. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/time.h>
#include <time.h>

#include "base/compiler.h"

/* Returns zeroed memory that becomes resident only where it is touched, or null on failure. */
void *stint_pages_map(size_t bytes);
void stint_pages_unmap(void *pages, size_t bytes);

enum { SMALLEST_PAGE = 4096 };
/* Tells whether SMALLEST_PAGE bytes are all zero. Other threads may be writing them. */
bool stint_is_blank_page(const char *page);

static inline uint64_t stint_timespec_ns(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static inline uint64_t stint_timeval_ns(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_usec * 1000U;
}

/* These two are safe in a signal handler. A signal does not shorten the pause. */
uint64_t stint_calendar_ns(void);
void stint_pause_ms(long milliseconds);

/* These two ask the kernel directly, since the library replaces sigaltstack. The first sets
 * errno. */
int stint_real_sigaltstack(const stack_t *stack, stack_t *old);
stack_t stint_signal_stack(void);

/* Reads up to size - 1 bytes and terminates them. Returns their number, 0 on failure. */
size_t stint_read_small_file(const char *path, char *buffer, size_t size);
/* Reads a file under /proc/self in the same way. It returns 0 in a build that must not use
 * /proc. */
size_t stint_read_process_file(const char *name, char *buffer, size_t size);

void stint_process_cpu_time(uint64_t *user_ns, uint64_t *system_ns);
EXPORT uint64_t stint_peak_resident_bytes(void);
double stint_peak_resident_mib(void);
/* Sets both to -1 where the system does not tell. */
void stint_current_size_mib(double *virtual_size, double *resident);

/* Reads the first fields of /proc/self/statm: the virtual, resident, shared, text and library
 * sizes. Each is -1 if the system does not tell. */
enum { PROCESS_SIZES = 5 };
EXPORT void stint_process_sizes_kib(long long kib[PROCESS_SIZES]);

/* Between these two calls, a closed pipe or a limit on file size fails the library's write and does
 * not end the program. They are safe in a signal handler. */
struct write_guard {
    sigset_t old_mask, pending_before;
};

void stint_write_guard_raise(struct write_guard *write_guard);
void stint_write_guard_lower(const struct write_guard *write_guard);
