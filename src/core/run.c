/* Begins and ends a run, and orders and applies resets. */
#include "core/run.h"

#include "base/constant_memory.h"
#include "base/locks.h"
#include "base/messages.h"
#include "core/exported.h"
#include "core/implicit_root.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/threads.h"
#include "core/tree.h"
#include "format/header.h"
#include "format/metrics.h"

struct epoch stint_epoch = {EPOCH_INCREMENT};
extern struct epoch stint_exported_epoch __attribute__((alias("stint_epoch")));
struct run stint_run;

uint64_t stint_advance_epoch(void)
{
    return __atomic_fetch_add(&stint_epoch.word, EPOCH_INCREMENT, __ATOMIC_RELEASE);
}

void stint_set_disabled(bool disabled)
{
    if (disabled)
        __atomic_fetch_or(&stint_epoch.word, EPOCH_DISABLED, __ATOMIC_RELEASE);
    else
        __atomic_fetch_and(&stint_epoch.word, ~(uint64_t)EPOCH_DISABLED, __ATOMIC_RELEASE);
}

static struct measures begin_measures(const struct plan *plan)
{
    const int *value = plan->options.value;
    return (struct measures){
        .clock = stint_clock_begin(value[OPTION_WALL] ? (enum clock)value[OPTION_CLOCK]
                                                      : CLOCK_IS_PLACEBO),
        .cpu_time = value[OPTION_CPU],
        .observe = plan->observe,
        .marks = plan->marks,
        .meter_count = plan->meter_count,
        .watched_name_id = plan->watched_name ? plan->watched_name->id : 0,
        .meters = plan->meter_count ? plan->meters : NULL,
        .depth_limit = value[OPTION_DEPTH_LIMIT] < 0 ? 0 : (uint32_t)value[OPTION_DEPTH_LIMIT],
    };
}

static void add_metrics(const struct plan *plan)
{
    uint8_t numbers[MAX_METRICS];
    for (unsigned number = 0; number < FIXED_METRICS; number++)
        if (plan->fixed_metrics & stint_metric_bit(number))
            stint_metric_use(number);
    for (uint32_t i = 0; i < plan->metric_count; i++) {
        struct metric metric = plan->metrics[i];
        if (metric.form == METRIC_RATIO) {
            metric.numerator = metric.numerator < i ? numbers[metric.numerator] : metric.numerator;
            metric.denominator =
                metric.denominator < i ? numbers[metric.denominator] : metric.denominator;
        }
        numbers[i] = stint_metric_add(&metric);
        if (numbers[i] == NO_METRIC)
            stint_remark("%s is not measured: a process may have %d metrics in all its runs",
                         metric.name, MAX_METRICS - FIXED_METRICS);
        if (i < plan->meter_count)
            stint_header()->meter_metrics[i] = numbers[i];
    }
    stint_header()->meter_count = plan->meter_count;
}

/* Returns the reason why the run cannot begin, or null on success. */
static const char *begin_locked(const struct plan *plan)
{
    if (stint_is_running())
        return "it is initialised already";
    if (!stint_header_create() || !stint_metrics_begin())
        return "out of memory";
    for (int i = 0; i < MAX_SETTINGS; i++)
        STORE(stint_run.options.value[i], plan->options.value[i]);
    stint_run.measures = begin_measures(plan);
    add_metrics(plan);
    stint_run.began = time(NULL);
    TELL_LISTENERS(begin_run, plan);
    if (!stint_threads_begin())
        return "out of memory";
    __atomic_fetch_add(&stint_epoch.word, EPOCH_INCREMENT | EPOCH_RUNNING, __ATOMIC_RELEASE);
    return NULL;
}

int stint_run_begin(const struct plan *plan)
{
    stint_constant_memory_find();
    stint_lock(LOCK_RUN);
    const char *obstacle = begin_locked(plan);
    stint_unlock(LOCK_RUN);
    return obstacle ? stint_error("cannot initialise the library: %s", obstacle) : 0;
}

int stint_run_end(void)
{
    stint_lock(LOCK_RUN);
    const bool was_running = stint_is_running();
    if (was_running) {
        __atomic_fetch_and(&stint_epoch.word, ~(uint64_t)EPOCH_RUNNING, __ATOMIC_RELEASE);
        STORE(stint_run.serial, stint_run.serial + 1);
        TELL_LISTENERS(end_run);
        stint_threads_end();
        TELL_LISTENERS(release_run);
    }
    stint_unlock(LOCK_RUN);
    return was_running ? 0 : stint_error("cannot finalise the library: it is not initialised");
}

int stint_require_run(const char *action)
{
    return stint_is_running() ? 0
                              : stint_error("cannot %s: the library is not initialised", action);
}

int stint_require_thread_zero(const char *action)
{
    if (stint_require_run(action) != 0)
        return -1;
    return stint_self->number == 0 && stint_self->run == LOAD(stint_run.serial)
               ? 0
               : stint_error("cannot %s: only thread 0 may", action);
}

/* This holds the latest reset's serial number, shifted over the id of its name. The id is 0 for a
 * reset of everything. */
static uint64_t latest_reset;

uint64_t stint_reset_serial(void)
{
    return ACQUIRE(latest_reset) >> NAME_ID_BITS;
}

void stint_reset(struct name *name)
{
    stint_lock(LOCK_RUN);
    const uint64_t serial = stint_reset_serial() + 1;
    if (name) {
        STORE(name->reset_at, serial);
    } else {
        STORE(stint_header()->reset_at, serial);
        TELL_LISTENERS(reset_run);
    }
    PUBLISH(latest_reset, serial << NAME_ID_BITS | (name ? name->id : 0));
    stint_advance_epoch();
    stint_unlock(LOCK_RUN);
    if (stint_self->number >= 0)
        stint_thread_catch_up();
}

static void reset_all_that_wait(struct thread *self)
{
    if (LOAD(stint_header()->reset_at) > self->tree.resets_applied) {
        for (const struct node *node = self->top; node->parent; node = node->parent)
            node->region->was_on_at_reset = true;
        stint_nest_abandon_all(self);
        TELL_LISTENERS(reset_node, self, &self->root);
    }
    for (uint32_t i = 0; i < self->tree.region_count; i++) {
        struct region *region = stint_table_get(stint_own_arena(), &self->tree.regions, i);
        if (stint_awaits_reset(stint_header(), &self->tree, stint_at(region->name)))
            stint_nest_reset(self, region);
    }
}

void stint_reset_apply(struct thread *self)
{
    const uint64_t latest = ACQUIRE(latest_reset);
    const uint64_t serial = latest >> NAME_ID_BITS;
    if (serial == self->tree.resets_applied)
        return;
    const struct name *name = stint_name_by_id((int)(latest & MAX_NAMES));
    /* A program that resets one timer per loop should not pay for a walk over all of them. */
    if (name && serial == self->tree.resets_applied + 1) {
        struct region *region = stint_tree_region(self, name);
        if (region)
            stint_nest_reset(self, region);
    } else {
        reset_all_that_wait(self);
    }
    PUBLISH(self->tree.resets_applied, serial);
    stint_implicit_root_reopen(self);
}
