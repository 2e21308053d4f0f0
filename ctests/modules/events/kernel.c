/* Preloaded, this plays a kernel with other counters. KERNEL_HAS is:
 *   none      no hardware events
 *   paranoia  no permission for them
 *   a number  so many at once. The first kind asked for counts page faults, and the rest
 * nanoseconds. */
#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int refusal(struct perf_event_attr *event, long group)
{
    static __thread long in_group;
    static unsigned long long first_kind;
    const char *has = getenv("KERNEL_HAS");
    if (event->type == PERF_TYPE_SOFTWARE || !has)
        return 0;
    if (strcmp(has, "none") == 0)
        return ENOENT;
    if (strcmp(has, "paranoia") == 0)
        return EACCES;
    in_group = group < 0 ? 1 : in_group + 1;
    if (!first_kind && event->type != PERF_TYPE_HARDWARE)
        first_kind = event->config;
    event->config =
        event->config == first_kind ? PERF_COUNT_SW_PAGE_FAULTS : PERF_COUNT_SW_TASK_CLOCK;
    event->type = PERF_TYPE_SOFTWARE;
    return in_group > strtol(has, NULL, 10) ? EINVAL : 0;
}

long syscall(long sysno, ...)
{
    long argument[6];
    struct perf_event_attr event;
    va_list arguments;
    va_start(arguments, sysno);
    for (int i = 0; i < 6; i++)
        argument[i] = va_arg(arguments, long);
    va_end(arguments);
    if (sysno == SYS_perf_event_open) {
        event = *(const struct perf_event_attr *)argument[0]; // NOLINT(performance-no-int-to-ptr)
        argument[0] = (long)&event;
        const int error = refusal(&event, (int)argument[3]);
        if (error) {
            errno = error;
            return -1;
        }
    }
    long (*real)(long, ...) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "syscall");
    return real(sysno, argument[0], argument[1], argument[2], argument[3], argument[4],
                argument[5]);
}
