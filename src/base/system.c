/* Wraps the system calls for memory, time, small files and signals. */
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

void *stint_pages_map(size_t bytes)
{
    const int saved_errno = errno;
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    errno = saved_errno;
    return pages == MAP_FAILED ? NULL : pages;
}

void stint_pages_unmap(void *pages, size_t bytes)
{
    const int saved_errno = errno;
    if (pages)
        munmap(pages, bytes);
    errno = saved_errno;
}

bool stint_is_blank_page(const char *page)
{
    const uint64_t *words = (const void *)page;
    for (size_t i = 0; i < SMALLEST_PAGE / sizeof *words; i++)
        if (LOAD(words[i]))
            return false;
    return true;
}

uint64_t stint_calendar_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return stint_timespec_ns(now);
}

void stint_pause_ms(long milliseconds)
{
    const int saved_errno = errno;
    struct timespec left = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
    errno = saved_errno;
}

int stint_real_sigaltstack(const stack_t *stack, stack_t *old)
{
    return (int)syscall(SYS_sigaltstack, stack, old);
}

stack_t stint_signal_stack(void)
{
    stack_t stack = {0};
    stint_real_sigaltstack(NULL, &stack);
    return stack;
}

size_t stint_read_small_file(const char *path, char *buffer, size_t size)
{
    const int saved_errno = errno;
    size_t length = 0;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        ssize_t got = 0;
        while (length < size - 1 && (got = read(file, buffer + length, size - 1 - length)) > 0)
            length += (size_t)got;
        close(file);
    }
    buffer[length] = '\0';
    errno = saved_errno;
    return length;
}

size_t stint_read_process_file(const char *name, char *buffer, size_t size)
{
    buffer[0] = '\0';
    if (!STINT_USE_PROC)
        return 0;
    char path[64];
    snprintf(path, sizeof path, "/proc/self/%s", name);
    return stint_read_small_file(path, buffer, size);
}

static struct rusage process_usage(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return usage;
}

void stint_process_cpu_time(uint64_t *user_ns, uint64_t *system_ns)
{
    const struct rusage usage = process_usage();
    *user_ns = stint_timeval_ns(usage.ru_utime);
    *system_ns = stint_timeval_ns(usage.ru_stime);
}

uint64_t stint_peak_resident_bytes(void)
{
    return (uint64_t)process_usage().ru_maxrss * 1024;
}

double stint_peak_resident_mib(void)
{
    return (double)stint_peak_resident_bytes() / (1024 * 1024);
}

void stint_process_sizes_kib(long long kib[PROCESS_SIZES])
{
    char text[192];
    char *rest = text;
    const bool is_known = stint_read_process_file("statm", text, sizeof text) > 0;
    for (int i = 0; i < PROCESS_SIZES; i++)
        kib[i] = is_known ? strtoll(rest, &rest, 10) * (sysconf(_SC_PAGESIZE) / 1024) : -1;
}

void stint_current_size_mib(double *virtual_size, double *resident)
{
    long long kib[PROCESS_SIZES];
    stint_process_sizes_kib(kib);
    *virtual_size = kib[0] < 0 ? -1 : (double)kib[0] / 1024;
    *resident = kib[1] < 0 ? -1 : (double)kib[1] / 1024;
}

static const int write_signals[] = {SIGPIPE, SIGXFSZ};

void stint_write_guard_raise(struct write_guard *write_guard)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(write_signals); i++)
        sigaddset(&blocked, write_signals[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &write_guard->old_mask);
    sigpending(&write_guard->pending_before);
}

void stint_write_guard_lower(const struct write_guard *write_guard)
{
    const struct timespec no_wait = {0, 0};
    sigset_t ours;
    sigemptyset(&ours);
    for (size_t i = 0; i < COUNT_OF(write_signals); i++)
        if (!sigismember(&write_guard->pending_before, write_signals[i]))
            sigaddset(&ours, write_signals[i]);
    while (sigtimedwait(&ours, NULL, &no_wait) > 0)
        continue;
    pthread_sigmask(SIG_SETMASK, &write_guard->old_mask, NULL);
}
