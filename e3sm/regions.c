/* The dialect's functions that take a region's name. */
#include <string.h>

#include "dialect.h"
#include "prefix.h"

enum { MOST_COUNTERS = 9 };

/* In C a blank at the end is part of the name, which the hot path would not see. */
static ALWAYS_INLINE int mark(bool starts, const char *name, size_t most)
{
    const size_t length = name ? strnlen(name, most) : 0;
    if (LIKELY(length && name[length - 1] != ' '))
        return stint_mark_field(starts, name, length);
    return (starts ? stint_start_with_prefix : stint_stop_with_prefix)(name, length);
}

int GPTLstartf(const char *name, int length)
{
    return mark(true, name, length < 0 ? 0 : (size_t)length);
}

int GPTLstopf(const char *name, int length)
{
    return mark(false, name, length < 0 ? 0 : (size_t)length);
}

int GPTLe3sm_start(const char *name)
{
    return mark(true, name, LONGEST_NAME);
}

int GPTLe3sm_stop(const char *name)
{
    return mark(false, name, LONGEST_NAME);
}

int GPTLstartf_handle(const char *name, int length, void **handle)
{
    const int result = GPTLstartf(name, length);
    stint_set_handle(handle);
    return result;
}

int GPTLstopf_handle(const char *name, int length, void **handle)
{
    (void)handle;
    return GPTLstopf(name, length);
}

int GPTLe3sm_start_handle(const char *name, void **handle)
{
    return GPTLstartf_handle(name, LONGEST_NAME, handle);
}

int GPTLe3sm_stop_handle(const char *name, void **handle)
{
    return GPTLstopf_handle(name, LONGEST_NAME, handle);
}

int GPTLstartstop_valsf(const char *name, int length, double seconds, int count)
{
    struct short_text whole;
    if (!GPTLis_initialized())
        return 0;
    return stint_add_calls(stint_with_prefix(&whole, name, length < 0 ? 0 : (size_t)length),
                           seconds, count);
}

int GPTLstartstop_vals(const char *name, double seconds, int count)
{
    return GPTLstartstop_valsf(name, LONGEST_NAME, seconds, count);
}

int GPTLe3sm_barrier_alone(int comm, const char *name)
{
    (void)comm;
    return GPTLe3sm_start(name) == 0 ? GPTLe3sm_stop(name) : -1;
}

int GPTLe3sm_query(const char *name, int t, int *count, int *onflg, double *wallclock, double *usr,
                   double *sys, long long *papicounters_out, int maxcounters)
{
    struct short_text whole;
    return GPTLquery(stint_with_prefix(&whole, name, LONGEST_NAME), t, count, onflg, wallclock, usr,
                     sys, papicounters_out, maxcounters);
}

int GPTLquerycounters(const char *name, int t, long long *papicounters_out)
{
    int number = 0;
    double seconds = 0;
    return GPTLe3sm_query(name, t, &number, &number, &seconds, &seconds, &seconds, papicounters_out,
                          MOST_COUNTERS);
}

int GPTLe3sm_get_wallclock(const char *name, int t, double *value)
{
    struct short_text whole;
    return GPTLget_wallclock(stint_with_prefix(&whole, name, LONGEST_NAME), t, value);
}

int GPTLe3sm_get_eventvalue(const char *name, const char *event, int t, double *value)
{
    struct short_text whole;
    return GPTLget_eventvalue(stint_with_prefix(&whole, name, LONGEST_NAME), event, t, value);
}
