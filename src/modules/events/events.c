/* The events module's part in a run: it keeps the program's requests, and gives each thread its
 * meters. */
#include "modules/events/events.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/environment.h"
#include "base/locks.h"
#include "base/messages.h"
#include "core/meters.h"
#include "session/module.h"

static struct requests {
    char names[MAX_METERS + MAX_RATIOS][EVENT_NAME_BYTES];
    size_t count;
} requests;

/* Threads copy the run's selection from here, under LOCK_EVENTS. */
static struct selection current;
static uint64_t current_run;

static int request(const char *name, bool is_wanted)
{
    stint_lock(LOCK_EVENTS);
    size_t i = 0;
    while (i < requests.count && strcmp(requests.names[i], name) != 0)
        i++;
    const bool is_full = is_wanted && i == COUNT_OF(requests.names);
    if (is_wanted && i == requests.count && !is_full)
        snprintf(requests.names[requests.count++], sizeof *requests.names, "%s", name);
    if (!is_wanted && i < requests.count)
        memmove(requests.names[i], requests.names[i] + EVENT_NAME_BYTES,
                (--requests.count - i) * sizeof *requests.names);
    stint_unlock(LOCK_EVENTS);
    if (is_full)
        return stint_error("cannot count %s: a run may count %d events at most", name, MAX_METERS);
    return 0;
}

bool stint_event_name(int code, char name[EVENT_NAME_BYTES], struct excuse *excuse)
{
    const struct own_event *own = stint_own_event_coded(code);
    *excuse = (struct excuse){"no option or event has that number"};
    if (own)
        snprintf(name, EVENT_NAME_BYTES, "%s", own->name);
    /* PAPI's codes have one of the top two bits set. */
    return own ||
           ((unsigned)code >> 30 && stint_papi_start(excuse) && stint_papi_name_of(code, name));
}

static bool has_terms(struct formula formula)
{
    return formula.numerator && stint_papi_defines(formula.numerator) &&
           (strcmp(formula.denominator, WALL_TIME_TERM) == 0 ||
            stint_papi_defines(formula.denominator));
}

/* An undefined event is refused at once, since programs try one event after another until one is
 * accepted. */
static bool is_defined(const char *name, struct excuse *excuse)
{
    const struct own_event *own = stint_own_event_named(name);
    if (own && !own->formulas[0].numerator)
        return true;
    if (!stint_papi_start(excuse))
        return false;
    *excuse = (struct excuse){"PAPI does not define it, or its terms, for this processor; "
                              "papi_avail -a lists what it does"};
    return own ? has_terms(own->formulas[0]) || has_terms(own->formulas[1])
               : strncmp(name, "PAPI_", 5) != 0 || stint_papi_defines(name);
}

int stint_set_event_option(int code, bool is_wanted)
{
    char name[EVENT_NAME_BYTES];
    struct excuse excuse;
    if (!stint_event_name(code, name, &excuse))
        return stint_error("cannot set option %d: %s", code, excuse.text);
    if (is_wanted && !is_defined(name, &excuse))
        return stint_error("cannot count %s: %s", name, excuse.text);
    return request(name, is_wanted);
}

static void forget_requests(void)
{
    stint_lock(LOCK_EVENTS);
    requests.count = 0;
    stint_unlock(LOCK_EVENTS);
}

struct state {
    bool (*system_readers[MAX_METERS])(uint64_t *value);
    uint64_t system_meters; /* A bit for each meter that is read from the system. */
    struct event_list counted;
    struct counters *counters; /* Null if PAPI counts nothing. */
};

static void *attach(uint64_t run)
{
    struct state *state = stint_pages_map(sizeof *state);
    stint_lock(LOCK_EVENTS);
    const bool is_current = state && run == current_run;
    for (uint32_t i = 0; is_current && i < current.meter_count; i++) {
        state->system_readers[i] = current.system_readers[i];
        state->system_meters |= (uint64_t)(current.system_readers[i] != NULL) << i;
    }
    if (is_current)
        state->counted = current.counted;
    stint_unlock(LOCK_EVENTS);
    if (!is_current) {
        stint_pages_unmap(state, sizeof *state);
        return NULL;
    }
    state->counters = state->counted.count ? stint_papi_attach(&state->counted) : NULL;
    return state;
}

static uint64_t read_all(void *own, uint64_t *values)
{
    const struct state *state = own;
    /* This tail call saves a return, which is slow after a system call. */
    if (state->counters && !state->system_meters)
        return stint_papi_read(state->counters, values);
    uint64_t valid = state->counters ? stint_papi_read(state->counters, values) : 0;
    for (uint64_t left = state->system_meters; left; left &= left - 1) {
        const int meter = __builtin_ctzll(left);
        valid |= (uint64_t)state->system_readers[meter](&values[meter]) << meter;
    }
    return valid;
}

static void detach(void *own, bool is_exiting)
{
    struct state *state = own;
    if (state->counters)
        stint_papi_detach(state->counters, is_exiting);
    stint_pages_unmap(state, sizeof *state);
}

static void choose(struct selection *selection, const struct options *options)
{
    static struct requests wanted;
    const char *listed = stint_getenv("GPTL_EVENTS");
    stint_lock(LOCK_EVENTS);
    wanted = requests;
    stint_unlock(LOCK_EVENTS);
    selection->counted.multiplexes = stint_setting("GPTL_MULTIPLEX");
    for (size_t i = 0; i < wanted.count; i++)
        stint_select(selection, wanted.names[i]);
    if (listed)
        stint_select_all(selection, listed);
    if (options->value[OPTION_LOG_MEMORY])
        stint_select(selection, "rss_growth");
}

static void plan_run(struct plan *plan)
{
    static const struct meters meters = {attach, read_all, detach};
    static struct metric metrics[MAX_METERS + MAX_RATIOS];
    if (plan->options.value[OPTION_LOG_MEMORY])
        plan->observe = stint_log_memory_growth;
    if (!LOAD(requests.count) && !stint_getenv("GPTL_EVENTS") &&
        !plan->options.value[OPTION_LOG_MEMORY])
        return;
    const int saved_errno = errno;
    struct selection *selection = stint_pages_map(sizeof *selection);
    if (!selection) {
        stint_limit_error(LIMIT_MEMORY, "no events are counted: out of memory");
        return;
    }
    choose(selection, &plan->options);
    stint_lock(LOCK_EVENTS);
    current = *selection;
    current_run = LOAD(stint_run.serial);
    memcpy(metrics, current.meters, current.meter_count * sizeof *metrics);
    memcpy(metrics + current.meter_count, current.ratios, current.ratio_count * sizeof *metrics);
    stint_unlock(LOCK_EVENTS);
    plan->metrics = metrics;
    plan->meter_count = selection->meter_count;
    plan->metric_count = selection->meter_count + selection->ratio_count;
    plan->meters = &meters;
    stint_pages_unmap(selection, sizeof *selection);
    errno = saved_errno;
}

const struct module stint_events_module = {.plan = plan_run, .finalised = forget_requests};
