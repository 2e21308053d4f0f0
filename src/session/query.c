#include "session/query.h"

#include "base/float_state.h"
#include "base/locks.h"
#include "base/messages.h"
#include "core/names.h"
#include "core/run.h"
#include "core/threads.h"
#include "format/header.h"
#include "profile/reader.h"
#include "session/capture.h"

/* What a question found. Errors wait until the lock is released. */
struct lookup {
    struct source source;
    const struct tree *tree; /* Null for a thread that has timed nothing. */
    int thread, thread_count;
};

/* Returns holding LOCK_RUN, or false after an error. */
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

int stint_query_region(const char *name, int thread, struct answer *answer)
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

/* Hold LOCK_RUN. */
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

int stint_query_event(const char *name, int thread, const char *event, double *value)
{
    ISOLATE_FLOATS;
    struct answer answer = {0};
    if (stint_query_region(name, thread, &answer) != 0)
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

int stint_query_threads(const char *name, double *largest_s, double *mean_s)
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
    *mean_s = stint_seconds(sum / (unsigned)lookup.thread_count);
    return 0;
}

static int region_count(const struct lookup *lookup)
{
    return lookup->tree ? (int)ACQUIRE(lookup->tree->region_count) : 0;
}

int stint_query_region_count(int thread, int *count)
{
    struct lookup lookup;
    if (!begin_lookup(thread, &lookup))
        return -1;
    *count = region_count(&lookup);
    stint_unlock(LOCK_RUN);
    return 0;
}

int stint_query_region_name(int thread, int index, const struct name **name)
{
    struct lookup lookup;
    if (!begin_lookup(thread, &lookup))
        return -1;
    const int count = region_count(&lookup);
    if (index < count) {
        const struct region *region =
            stint_table_get(lookup.source.arena, &lookup.tree->regions, (uint32_t)index);
        *name = stint_at(region->name);
    }
    stint_unlock(LOCK_RUN);
    if (index < count && stint_kind(LOAD((*name)->kind))->is_address &&
        !stint_name_addresses(name, 1))
        return stint_error("cannot name region number %d: out of memory", index);
    if (index < count)
        return 0;
    return stint_error("cannot name region number %d: the thread has %d region(s)", index, count);
}
