/* GPTL's functions that read figures. A thread number below 0 means the caller. After an error,
 * their outputs are untouched. */
#include <limits.h>
#include <string.h>

#include "base/float_state.h"
#include "base/locks.h"
#include "base/messages.h"
#include "core/names.h"
#include "core/run.h"
#include "core/threads.h"
#include "format/header.h"
#include "modules/events/events.h"
#include "profile/reader.h"
#include "session/capture.h"
#include "session/public.h"

/* An answer covers finished calls only. */
struct answer {
    struct thread_figures figures;
    uint64_t latest_ns;
    uint32_t meter_count;
    uint64_t measured; /* A bit for each of the counts. */
    uint64_t counts[MAX_METERS];
};

/* A lookup holds the tree that a query is about. Errors must wait until the lock is released. */
struct lookup {
    struct source source;
    const struct tree *tree; /* Null for a thread that has timed nothing. */
    int thread, thread_count;
};

/* Returns true with LOCK_RUN held, or false after an error. */
static bool begin_lookup(int thread, struct lookup *lookup)
{
    stint_lock(LOCK_RUN);
    if (!stint_is_running()) {
        stint_unlock(LOCK_RUN);
        stint_error("cannot answer a query: the library is not initialised");
        return false;
    }
    const struct source source = stint_live_source();
    *lookup = (struct lookup){source, NULL, thread < 0 ? stint_thread_number() : thread,
                              (int)source.header->thread_count};
    if (thread >= lookup->thread_count) {
        stint_unlock(LOCK_RUN);
        stint_error("cannot answer a query about thread %d: the threads are 0 to %d", thread,
                    lookup->thread_count - 1);
        return false;
    }
    if (lookup->thread >= 0)
        lookup->tree =
            stint_table_get(source.arena, &source.header->trees, (uint32_t)lookup->thread);
    return true;
}

static const struct region *region_in(const struct tree *tree, const struct name *name)
{
    return tree && name ? stint_table_get(stint_own_arena(), &tree->regions_by_name, name->id)
                        : NULL;
}

static int query_region(const char *name, int thread, struct answer *answer)
{
    ISOLATE_FLOATS;
    struct key key;
    struct lookup lookup;
    if (!stint_name_check("query", name, stint_name_length(name), &key) ||
        !begin_lookup(thread, &lookup))
        return -1;
    const struct region *region = region_in(lookup.tree, stint_name_find(&key));
    if (region) {
        answer->figures = stint_read_region(&lookup.source, lookup.tree, region);
        answer->latest_ns = stint_read_latest_ns(&lookup.source, lookup.tree, region);
        answer->meter_count = lookup.source.header->meter_count;
        answer->measured = answer->meter_count ? stint_read_metered(&lookup.source, lookup.tree,
                                                                    region, answer->counts)
                                               : 0;
    }
    stint_unlock(LOCK_RUN);
    if (region)
        return 0;
    if (thread < 0)
        return stint_error("cannot query \"%s\": the calling thread has no such region", name);
    return stint_error("cannot query \"%s\": thread %d has no such region", name, thread);
}

/* Finds a metric's amount in an answer, and returns whether it was measured. Hold LOCK_RUN. */
static bool find_term(const struct answer *answer, unsigned metric, uint64_t *value)
{
    *value = answer->figures.ns[TIME_TOTAL];
    for (uint32_t i = 0; metric < MAX_METRICS && i < answer->meter_count; i++) {
        if (stint_header()->meter_metrics[i] == metric) {
            *value = answer->counts[i];
            return answer->measured >> i & 1;
        }
    }
    return metric == WALL_TIME_METRIC;
}

int GPTLget_eventvalue(const char *name, const char *event, int t, double *value)
{
    ISOLATE_FLOATS;
    if (!event || !value)
        return stint_null_argument(__func__);
    const struct own_event *own = stint_own_event_named(event);
    if (own)
        event = own->name;
    struct answer answer = {0};
    if (query_region(name, t, &answer) != 0)
        return -1;
    const char *obstacle = "it is not among the run's events";
    stint_lock(LOCK_RUN);
    for (unsigned number = FIXED_METRICS; obstacle && number < MAX_METRICS; number++) {
        const struct metric *metric =
            stint_table_get(stint_own_arena(), &stint_header()->metrics, number);
        if (!metric || !(stint_header()->metrics_in_run & stint_metric_bit(number)) ||
            strcmp(metric->name, event) != 0)
            continue;
        const bool is_ratio = metric->form == METRIC_RATIO;
        uint64_t total = 0;
        uint64_t denominator = 0;
        const bool is_measured =
            find_term(&answer, is_ratio ? metric->numerator : number, &total) &&
            (!is_ratio || find_term(&answer, metric->denominator, &denominator));
        obstacle = is_measured ? NULL : "it was not measured there";
        if (is_measured)
            *value = stint_metric_value(metric, total, denominator);
    }
    stint_unlock(LOCK_RUN);
    return obstacle ? stint_error("cannot query %.200s of \"%s\": %s", event, name, obstacle) : 0;
}

/* Finds the largest total of any thread, and its excess over the mean of all, idle ones too. */
static int query_threads(const char *name, double *largest_s, double *excess_s)
{
    struct key key;
    struct lookup lookup;
    if (!stint_name_check("query", name, stint_name_length(name), &key) ||
        !begin_lookup(0, &lookup))
        return -1;
    const struct source *source = &lookup.source;
    const struct name *interned = stint_name_find(&key);
    bool is_found = false;
    uint64_t largest = 0;
    stint_wide sum = 0;
    for (int t = 0; t < lookup.thread_count; t++) {
        const struct tree *tree =
            stint_table_get(source->arena, &source->header->trees, (uint32_t)t);
        const struct region *region = region_in(tree, interned);
        if (!region)
            continue;
        const uint64_t ns = stint_read_region(source, tree, region).ns[TIME_TOTAL];
        is_found = true;
        largest = stint_max(largest, ns);
        sum += ns;
    }
    stint_unlock(LOCK_RUN);
    if (!is_found)
        return stint_error("cannot query \"%s\": no thread has such a region", name);
    *largest_s = stint_seconds(largest);
    *excess_s = *largest_s - stint_seconds(sum / (unsigned)lookup.thread_count);
    return 0;
}

static int region_count(const struct lookup *lookup)
{
    if (!lookup->tree)
        return 0;
    /* A new anchor is counted among the regions first. */
    const uint32_t anchors = ACQUIRE(lookup->tree->anchor_count);
    return (int)(ACQUIRE(lookup->tree->region_count) - anchors);
}

/* Anchors are not the program's regions, so they have no numbers. Returns null past the last. */
static const struct name *region_name(const struct lookup *lookup, uint32_t number)
{
    const uint32_t count = lookup->tree ? ACQUIRE(lookup->tree->region_count) : 0;
    uint32_t index = count && !LOAD(lookup->tree->anchor_count) ? number : 0;
    for (uint32_t to_skip = number - index; index < count; index++) {
        const struct region *region =
            stint_table_get(lookup->source.arena, &lookup->tree->regions, index);
        const struct name *name = stint_at(region->name);
        if (LOAD(name->kind) != NAME_ANCHOR && to_skip-- == 0)
            return name;
    }
    return NULL;
}

int GPTLget_nregions(int t, int *nregions)
{
    struct lookup lookup;
    if (!nregions)
        return stint_null_argument(__func__);
    if (!begin_lookup(t, &lookup))
        return -1;
    *nregions = region_count(&lookup);
    stint_unlock(LOCK_RUN);
    return 0;
}

int GPTLget_regionname(int t, int region, char *name, int nc)
{
    struct lookup lookup;
    if (!name)
        return stint_null_argument(__func__);
    if (!begin_lookup(t, &lookup))
        return -1;
    const int index = region < 0 ? 0 : region;
    const int count = region_count(&lookup);
    const struct name *found = region_name(&lookup, (uint32_t)index);
    stint_unlock(LOCK_RUN);
    if (!found)
        return stint_error("cannot name region number %d: the thread has %d region(s)", index,
                           count);
    if (stint_kind(LOAD(found->kind))->is_address && !stint_name_addresses(&found, 1))
        return stint_error("cannot name region number %d: out of memory", index);
    if (found && nc > 0)
        memcpy(name, found->text, stint_min(strlen(found->text) + 1, (uint64_t)nc));
    return 0;
}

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
    struct answer answer = {0};
    if (!count || !onflg || !wallclock || !usr || !sys)
        return stint_null_argument(__func__);
    if (query_region(name, t, &answer) != 0)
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

/* Queries a region for a function that has one output, after checking that output. */
static bool ask(const char *function, const void *output, const char *name, int t,
                struct answer *answer)
{
    if (!output)
        stint_null_argument(function);
    return output && query_region(name, t, answer) == 0;
}

int GPTLget_wallclock(const char *name, int t, double *value)
{
    ISOLATE_FLOATS;
    struct answer answer = {0};
    if (require_wall_time(__func__) != 0 || !ask(__func__, value, name, t, &answer))
        return -1;
    *value = stint_seconds(answer.figures.ns[TIME_TOTAL]);
    return 0;
}

int GPTLget_wallclock_latest(const char *name, int t, double *value)
{
    ISOLATE_FLOATS;
    struct answer answer = {0};
    if (require_wall_time(__func__) != 0 || !ask(__func__, value, name, t, &answer))
        return -1;
    *value = stint_seconds(answer.latest_ns);
    return 0;
}

int GPTLget_count(const char *name, int t, int *count)
{
    struct answer answer = {0};
    if (!ask(__func__, count, name, t, &answer))
        return -1;
    *count = calls_as_int(&answer);
    return 0;
}

int GPTLget_count64(const char *name, int t, long long *count)
{
    struct answer answer = {0};
    if (!ask(__func__, count, name, t, &answer))
        return -1;
    *count = (long long)answer.figures.count[COUNT_CALLS];
    return 0;
}

int GPTLget_threadwork(const char *name, double *maxwork, double *imbal)
{
    ISOLATE_FLOATS;
    if (stint_is_disabled())
        return 0;
    if (!maxwork || !imbal)
        return stint_null_argument(__func__);
    if (stint_require_thread_zero("compare the threads' work") != 0 ||
        require_wall_time(__func__) != 0)
        return -1;
    return query_threads(name, maxwork, imbal);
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
    *wall = stint_seconds(stint_clock_read(stint_is_counter(clock) ? CLOCK_IS_MONOTONIC : clock));
    *usr = stint_seconds(user_ns);
    *sys = stint_seconds(system_ns);
    return 0;
}
