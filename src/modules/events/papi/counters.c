/* Starts, reads and stops each thread's event sets.
 *
 * PAPI runs one set per component and thread, and the program's own set comes first. So the
 * program's calls that would collide with these sets, or free them, pass through here. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "base/messages.h"
#include "base/redirect.h"
#include "base/system.h"
#include "modules/events/papi/library.h"

enum { MAX_SETS = 8 };

struct counters {
    const struct event_list *list;
    uint64_t era;
    uint32_t set_count;
    struct event_set sets[MAX_SETS];
};

/* The era advances when PAPI is shut down and in a forked child. Sets of an earlier era are gone,
 * or are the parent's, and must not be touched. */
static uint64_t era;
static THREAD_LOCAL struct counters *own;

static bool is_alive(const struct counters *counters)
{
    return counters && counters->era == LOAD(era);
}

static void lose(const struct event_list *list, int component, const char *cause)
{
    char names[256] = "";
    for (uint32_t i = 0; i < list->count; i++)
        if (stint_component_of(list->names[i]) == component)
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s",
                     *names ? ", " : "", list->names[i]);
    stint_remark("some counts of %s are missing: %s", names, cause);
}

static void give_way(struct event_set *set)
{
    stint_set_close(set);
    lose(own->list, set->component,
         "the program's own PAPI event set collides with Stint's. Count events of another "
         "component, or turn the program's off");
}

static int program_start(int handle)
{
    const int component = is_alive(own) ? stint_papi.PAPI_get_eventset_component(handle) : -1;
    for (uint32_t i = 0; component >= 0 && i < own->set_count; i++)
        if (own->sets[i].is_running && own->sets[i].component == component)
            give_way(&own->sets[i]);
    return stint_papi.PAPI_start(handle);
}

static void close_sets(struct counters *counters)
{
    for (uint32_t i = 0; is_alive(counters) && i < counters->set_count; i++)
        stint_set_close(&counters->sets[i]);
}

static int program_unregister_thread(void)
{
    if (is_alive(own))
        stint_remark("some counts may be missing: the program has unregistered a thread from PAPI");
    close_sets(own);
    return stint_papi.PAPI_unregister_thread();
}

static void end_era(void)
{
    __atomic_fetch_add(&era, 1, __ATOMIC_RELAXED);
}

static void program_shutdown(void)
{
    if (is_alive(own))
        stint_remark(
            "some counts may be missing: the program has shut PAPI down before GPTLfinalize");
    close_sets(own);
    end_era();
    stint_papi.PAPI_shutdown();
}

static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, end_era);
}

static void start_set(struct counters *counters, int component)
{
    if (counters->set_count == MAX_SETS) {
        lose(counters->list, component, "a run may use 8 components at most");
        return;
    }
    struct event_set *set = &counters->sets[counters->set_count++];
    int result = stint_set_open(set, counters->list, 0, component);
    if (result == PAPI_OK)
        result = stint_papi.PAPI_start(set->handle);
    set->is_running = result == PAPI_OK;
    for (uint32_t i = 0; i < counters->list->count; i++)
        if (stint_is_for_another_thread(counters->list->names[i]))
            set->left_out |= UINT64_C(1) << counters->list->meters[i];
    if (result == PAPI_EISRUN) {
        give_way(set);
    } else if (result != PAPI_OK) {
        char cause[256];
        snprintf(cause, sizeof cause,
                 "a thread could not start them (%s); each takes a file descriptor per thread, so "
                 "see ulimit -n",
                 stint_papi_error(result));
        stint_set_close(set);
        lose(counters->list, component, cause);
    }
}

struct counters *stint_papi_attach(const struct event_list *list)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static const struct redirection redirections[] = {
        {"PAPI_start", (void (*)(void))program_start, NULL},
        {"PAPI_unregister_thread", (void (*)(void))program_unregister_thread, NULL},
        {"PAPI_shutdown", program_shutdown, NULL},
        {0},
    };
    own = stint_papi.PAPI_is_initialized() && stint_papi.PAPI_register_thread() == PAPI_OK
              ? stint_pages_map(sizeof *own)
              : NULL;
    if (!own)
        return NULL;
    pthread_once(&once, watch_forks);
    stint_redirect(redirections);
    own->list = list;
    own->era = LOAD(era);
    for (uint32_t i = 0; i < list->count; i++) {
        const int component = stint_component_of(list->names[i]);
        uint32_t set = 0;
        while (set < own->set_count && own->sets[set].component != component)
            set++;
        if (component >= 0 && set == own->set_count && !stint_is_for_another_thread(list->names[i]))
            start_set(own, component);
    }
    return own;
}

static COLD void leave_out(const struct event_list *list, struct event_set *set, uint8_t meter,
                           const char *objection)
{
    const uint8_t *place = memchr(list->meters, meter, list->count);
    set->left_out |= UINT64_C(1) << meter;
    if (place)
        stint_remark("%s is not counted: %s", list->names[place - list->meters], objection);
}

static void check_readings(const struct event_list *list, struct event_set *set,
                           const long long *counts)
{
    for (uint32_t i = 0; i < set->count; i++) {
        const char *objection = stint_reading_objection(set->latest[i], counts[i]);
        if (UNLIKELY(objection) && !(set->left_out >> set->meters[i] & 1))
            leave_out(list, set, set->meters[i], objection);
        set->latest[i] = counts[i];
    }
}

uint64_t stint_papi_read(struct counters *counters, uint64_t *values)
{
    uint64_t valid = 0;
    for (uint32_t k = 0; is_alive(counters) && k < counters->set_count; k++) {
        struct event_set *set = &counters->sets[k];
        long long counts[MAX_METERS];
        if (UNLIKELY(!set->is_running))
            continue;
        const int result = stint_papi.PAPI_read(set->handle, counts);
        if (UNLIKELY(result != PAPI_OK)) {
            stint_set_close(set);
            lose(counters->list, set->component, stint_papi_error(result));
            continue;
        }
        /* The processor's events (component 0) are known to be sums, and are not checked: a
         * difference of two of them may dip. A multiplexed estimate may dip too. */
        if (set->component != 0 && !set->is_multiplexed)
            check_readings(counters->list, set, counts);
        for (uint32_t i = 0; i < set->count; i++) {
            values[set->meters[i]] = (uint64_t)counts[i];
            valid |= UINT64_C(1) << set->meters[i];
        }
        valid &= ~set->left_out;
    }
    return valid;
}

void stint_papi_detach(struct counters *counters, bool is_exiting)
{
    close_sets(counters);
    /* Only an exiting thread is unregistered, since that frees the program's own sets too. */
    if (is_exiting && is_alive(counters))
        stint_papi.PAPI_unregister_thread();
    own = NULL;
    stint_pages_unmap(counters, sizeof *counters);
}
