/* GPTL's functions that read figures. */
#include <limits.h>
#include <string.h>

#include "base/float_state.h"
#include "core/run.h"
#include "session/public.h"
#include "session/query.h"

static int require_wall_time(const char *function)
{
    if (stint_is_running() && !stint_option(OPTION_WALL))
        return stint_error("%s has no answer: wall time is turned off", function);
    return 0;
}

static int calls_as_int(const struct answer *answer)
{
    return (int)stint_min(answer->figures.count[COUNT_CALLS], INT_MAX);
}

int GPTLquery(const char *name, int t, int *count, int *onflg, double *wallclock, double *usr,
              double *sys, long long *papicounters_out, const int maxcounters)
{
    ISOLATE_FLOATS;
    struct answer answer;
    if (!count || !onflg || !wallclock || !usr || !sys)
        return stint_null_argument(__func__);
    if (stint_query_region(name, t, &answer) != 0)
        return -1;
    *count = calls_as_int(&answer);
    *onflg = answer.figures.count[COUNT_OPEN] != 0;
    *wallclock = stint_seconds(answer.figures.ns[TIME_TOTAL]);
    *usr = stint_seconds(answer.figures.ns[TIME_CPU_USER]);
    *sys = stint_seconds(answer.figures.ns[TIME_CPU_SYSTEM]);
    for (int i = 0; papicounters_out && i < maxcounters && i < (int)answer.meter_count; i++)
        papicounters_out[i] = answer.measured >> i & 1 ? (long long)answer.counts[i] : -1;
    return 0;
}

/* Asks on behalf of a function with one output. */
static bool ask(const char *function, const void *output, const char *name, int t,
                struct answer *answer)
{
    if (!output)
        stint_null_argument(function);
    return output && stint_query_region(name, t, answer) == 0;
}

int GPTLget_wallclock(const char *name, int t, double *value)
{
    ISOLATE_FLOATS;
    struct answer answer;
    if (require_wall_time(__func__) != 0 || !ask(__func__, value, name, t, &answer))
        return -1;
    *value = stint_seconds(answer.figures.ns[TIME_TOTAL]);
    return 0;
}

int GPTLget_wallclock_latest(const char *name, int t, double *value)
{
    ISOLATE_FLOATS;
    struct answer answer;
    if (require_wall_time(__func__) != 0 || !ask(__func__, value, name, t, &answer))
        return -1;
    *value = stint_seconds(answer.latest_ns);
    return 0;
}

int GPTLget_count(const char *name, int t, int *count)
{
    struct answer answer;
    if (!ask(__func__, count, name, t, &answer))
        return -1;
    *count = calls_as_int(&answer);
    return 0;
}

int GPTLget_count64(const char *name, int t, long long *count)
{
    struct answer answer;
    if (!ask(__func__, count, name, t, &answer))
        return -1;
    *count = (long long)answer.figures.count[COUNT_CALLS];
    return 0;
}

int GPTLget_threadwork(const char *name, double *maxwork, double *imbal)
{
    ISOLATE_FLOATS;
    double mean = 0;
    if (stint_is_disabled())
        return 0;
    if (!maxwork || !imbal)
        return stint_null_argument(__func__);
    if (stint_require_thread_zero("compare the threads' work") != 0 ||
        require_wall_time(__func__) != 0 || stint_query_threads(name, maxwork, &mean) != 0)
        return -1;
    *imbal = *maxwork - mean;
    return 0;
}

int GPTLget_nregions(int t, int *nregions)
{
    return nregions ? stint_query_region_count(t, nregions) : stint_null_argument(__func__);
}

int GPTLget_regionname(int t, int region, char *name, int nc)
{
    const struct name *found = NULL;
    if (!name)
        return stint_null_argument(__func__);
    if (stint_query_region_name(t, region < 0 ? 0 : region, &found) != 0)
        return -1;
    if (nc > 0)
        memcpy(name, found->text, stint_min(strlen(found->text) + 1, (uint64_t)nc));
    return 0;
}

int GPTLstamp(double *wall, double *usr, double *sys)
{
    ISOLATE_FLOATS;
    if (!wall || !usr || !sys)
        return stint_null_argument(__func__);
    if (stint_require_run("take a time stamp") != 0)
        return -1;
    uint64_t user_ns = 0;
    uint64_t system_ns = 0;
    stint_process_cpu_time(&user_ns, &system_ns);
    /* The counter's scale may be refitted between two stamps; the clock behind it stays put. */
    const enum clock clock = (enum clock)stint_option(OPTION_CLOCK);
    *wall = stint_seconds(stint_clock_read(clock == CLOCK_IS_COUNTER ? CLOCK_IS_MONOTONIC : clock));
    *usr = stint_seconds(user_ns);
    *sys = stint_seconds(system_ns);
    return 0;
}
