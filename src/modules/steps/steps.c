/* This file records the steps. First comes a thread's part, which only the tree's owner runs, and
 * then the process's. */
#include "modules/steps/steps.h"

#include <errno.h>
#include <string.h>

#include "base/environment.h"
#include "base/float_state.h"
#include "base/locks.h"
#include "base/messages.h"
#include "base/system.h"
#include "core/names.h"
#include "core/run.h"
#include "core/threads.h"
#include "core/tree.h"
#include "format/header.h"
#include "modules/steps/step_findings.h"
#include "session/module.h"

/* Waking a path costs as much as looking at it for a few steps, so it does not sleep at once. */
enum { IDLE_STEPS_BEFORE_SLEEP = 4, FIRST_CAPACITY = 128, LOOK_AHEAD = 24, BINS_IN_CACHE = 512 };

enum { NO_THREAD = -1 };

/* These change under LOCK_STEPS. */
static struct pool pool;
static uint64_t ended_at;
static int marking_thread = NO_THREAD;

struct awake_path {
    struct node *node;
    struct extras *extras;
    struct step_record *record;
    uint64_t idle_steps;
};

static ALWAYS_INLINE struct stepper *stepper_of(struct thread *self)
{
    return stint_stepper(&self->tree);
}

static struct step_record *record_of(struct thread *self, const struct region *region)
{
    return stint_table_get(stint_own_arena(), &stepper_of(self)->records, region->index);
}

static void reset_region(struct thread *self, const struct region *region)
{
    if (record_of(self, region))
        stint_record_zero(record_of(self, region), stepper_of(self)->bins);
}

static void add_tree(struct thread *self)
{
    stepper_of(self)->bins = (uint32_t)stint_setting("GPTL_STEP_BINS");
    stepper_of(self)->closed = stint_steps_so_far();
    stepper_of(self)->began = LOAD(ended_at);
}

static void unmap_awake_paths(struct thread *self)
{
    stint_pages_unmap(stepper_of(self)->awake,
                      stepper_of(self)->capacity * sizeof *stepper_of(self)->awake);
}

static COLD void complain(void)
{
    stint_limit_error(LIMIT_MEMORY, "some regions' steps are lumped together: out of memory");
}

static void add_awake_path(struct thread *self, struct node *node)
{
    stepper_of(self)->awake[stepper_of(self)->awake_count++] =
        (struct awake_path){node, stint_at(node->extras), record_of(self, node->region), 0};
}

static void wake_node(struct thread *self, struct node *node)
{
    if (node->slow_reasons & SLOW_ASLEEP)
        add_awake_path(self, node);
    node->slow_reasons &= (uint8_t)~SLOW_ASLEEP;
}

/* The list has room for all known nodes, so that waking one cannot fail. */
static bool make_room(struct thread *self)
{
    struct stepper *steps = stepper_of(self);
    if (steps->known_nodes < steps->capacity)
        return true;
    const uint32_t capacity = steps->capacity ? 2 * steps->capacity : FIRST_CAPACITY;
    struct awake_path *grown = stint_pages_map(capacity * sizeof *grown);
    if (!grown)
        return false;
    if (steps->awake_count)
        memcpy(grown, steps->awake, steps->awake_count * sizeof *grown);
    unmap_awake_paths(self);
    steps->awake = grown;
    steps->capacity = capacity;
    return true;
}

static bool adopt(struct thread *self, struct node *node)
{
    const struct extras *extras = stint_tree_extras(self, node);
    if (!extras)
        return false;
    if (!record_of(self, node->region)) {
        const stint_ref ref = stint_pool_take(&self->tree.pool, sizeof(struct step_record));
        struct step_record *record = stint_at(ref);
        if (!record)
            return false;
        record->is_in_ns = extras->given_ns.count && !node->total;
        if (!stint_table_set(&stepper_of(self)->records, &self->tree.pool, node->region_index, ref))
            return false;
    }
    add_awake_path(self, node);
    return true;
}

static NOINLINE void adopt_new_nodes(struct thread *self)
{
    for (; stepper_of(self)->known_nodes < self->tree.node_count; stepper_of(self)->known_nodes++) {
        struct node *node =
            stint_table_get(stint_own_arena(), &self->tree.nodes, stepper_of(self)->known_nodes);
        if (!make_room(self) || (!stint_is_function(node) && !adopt(self, node))) {
            complain();
            return;
        }
    }
}

static uint64_t in_unit_of(const struct step_record *record, uint64_t ticks, uint64_t ns)
{
    const uint64_t scale = stint_clock_scale();
    return record->is_in_ns
               ? ns + stint_ticks_to_ns(ticks, scale)
               : ticks + (uint64_t)(((stint_wide)ns << TICK_SCALE_BITS) / (scale ? scale : 1));
}

/* The earlier maximum is raised before the current one is cleared, since a reader takes the
 * greater. */
static ALWAYS_INLINE uint64_t take_longest(uint64_t *longest, uint64_t *earlier)
{
    const uint64_t taken = *longest;
    STORE(*earlier, taken > *earlier ? taken : *earlier);
    PUBLISH(*longest, 0);
    return taken;
}

static ALWAYS_INLINE bool add_gain(struct step_record *record, uint64_t time, uint64_t calls,
                                   uint64_t longest)
{
    struct one_step *pending = &record->pending;
    PUBLISH_SUM(pending->time, time);
    PUBLISH_SUM(pending->calls, calls);
    pending->longest = longest > pending->longest ? longest : pending->longest;
    return time | calls;
}

static NOINLINE bool add_gain_with_given(const struct awake_path *path, uint64_t ticks,
                                         uint64_t calls, uint64_t longest)
{
    struct extras *extras = path->extras;
    const uint64_t ns = extras->given_ns.total - extras->in_earlier_steps.given_ns;
    const uint64_t measured = in_unit_of(path->record, longest, 0);
    const uint64_t given = in_unit_of(
        path->record, 0,
        take_longest(&extras->given_ns.longest, &extras->longest_in_earlier_steps.given_ns));
    STORE(extras->in_earlier_steps.given_ns, extras->given_ns.total);
    return add_gain(path->record, in_unit_of(path->record, ticks, ns), calls,
                    measured > given ? measured : given);
}

/* Adds what a path has gained by `now` to its region's pending step. Returns false if that is
 * nothing. */
static ALWAYS_INLINE bool take_gain(const struct awake_path *path, uint64_t now)
{
    struct node *node = path->node;
    struct extras *extras = path->extras;
    const uint64_t so_far =
        node->total +
        (stint_phase(node->state) == PHASE_OPEN ? stint_elapsed(node->started, now) : 0);
    const uint64_t ticks = stint_elapsed(extras->in_earlier_steps.ticks, so_far);
    const uint64_t calls = node->state / ONE_CALL - extras->in_earlier_steps.calls;
    const uint64_t longest = take_longest(&node->longest, &extras->longest_in_earlier_steps.ticks);
    PUBLISH_SUM(extras->in_earlier_steps.ticks, ticks);
    PUBLISH_SUM(extras->in_earlier_steps.calls, calls);
    return UNLIKELY(extras->given_ns.count | path->record->is_in_ns)
               ? add_gain_with_given(path, ticks, calls, longest)
               : add_gain(path->record, ticks, calls, longest);
}

static void take_gains(struct stepper *steps, uint64_t ticks)
{
    for (uint32_t i = steps->awake_count; i-- > 0;) {
        struct awake_path *path = &steps->awake[i];
        if (LIKELY(take_gain(path, ticks))) {
            path->idle_steps = 0;
        } else if (++path->idle_steps > IDLE_STEPS_BEFORE_SLEEP) {
            path->node->slow_reasons |= SLOW_ASLEEP;
            *path = steps->awake[--steps->awake_count];
        }
    }
}

static NOINLINE bool add_bins(struct thread *self, struct step_record *record)
{
    if (!stint_record_add_bins(record, stepper_of(self)->bins, &self->tree.pool,
                               &stepper_of(self)->block))
        complain();
    return record->bins;
}

static ALWAYS_INLINE void prefetch_bin(const struct step_record *record, uint32_t capacity,
                                       uint64_t step)
{
    const uint64_t bin = stint_bin_of(step, record->halvings / 2);
    if (record->bins && bin < capacity)
        __builtin_prefetch(stint_bin_at(record, capacity, bin), 1);
}

/* Records what the regions have gained as the steps from `first` to `last`. */
static ALWAYS_INLINE void record_gains(struct thread *self, uint64_t first, uint64_t last)
{
    const uint32_t capacity = stepper_of(self)->bins;
    const struct awake_path *end = stepper_of(self)->awake + stepper_of(self)->awake_count;
    const struct awake_path *path = stepper_of(self)->awake;
    const struct awake_path *prefetches_until =
        end - path > BINS_IN_CACHE ? end - LOOK_AHEAD : path;
    for (; path < end; path++) {
        if (path < prefetches_until)
            prefetch_bin(path[LOOK_AHEAD].record, capacity, last);
        struct step_record *record = path->record;
        struct one_step *step = &record->pending;
        if (!(step->time | step->calls))
            continue;
        step->number = last;
        if (UNLIKELY(last == 1)) {
            stint_copy_step(&record->first, step);
        } else if (UNLIKELY(!record->bins) && !add_bins(self, record)) {
            continue;
        } else if (first == last) {
            stint_record_step(record, capacity, step);
        } else {
            const uint64_t each = step->time / (last - first + 1);
            step->time -= each * (last - first);
            stint_record_step(record, capacity, step);
            stint_record_spread(record, capacity, first, last - 1, each);
        }
        *step = (struct one_step){0, 0, 0, 0};
    }
}

static void close_steps(struct thread *self, uint64_t count, uint64_t ticks)
{
    if (stepper_of(self)->known_nodes < self->tree.node_count)
        adopt_new_nodes(self);
    for (struct node *node = self->top; node->parent; node = node->parent)
        stint_wake(self, node);

    /* A thread that has missed some steps did its work in the first, and has only waited since.
     * They are taken to have been equally long. */
    const uint64_t first = stepper_of(self)->closed + 1;
    const uint64_t began = stepper_of(self)->began;
    take_gains(stepper_of(self),
               count == first ? ticks : began + stint_elapsed(began, ticks) / (count - first + 1));
    record_gains(self, first, first);
    if (count > first) {
        take_gains(stepper_of(self), ticks);
        record_gains(self, first + 1, count);
    }
}

static void catch_up(struct thread *self)
{
    const uint64_t count = stint_steps_so_far();
    const uint64_t ticks = LOAD(ended_at);
    if (count > stepper_of(self)->closed)
        close_steps(self, count, ticks);
    stepper_of(self)->began = ticks;
    PUBLISH(stepper_of(self)->closed, count);
}

uint64_t stint_steps_so_far(void)
{
    return ACQUIRE(stint_process_steps(stint_header())->count);
}

static void record_whole(struct process_steps *steps, const struct one_step *step)
{
    if (!steps->whole)
        PUBLISH(steps->whole, stint_pool_take(&pool, sizeof(struct step_record)));
    struct step_record *record = stint_at(steps->whole);
    if (record && !record->bins)
        stint_record_add_bins(record, steps->bins, &pool, &(struct bin_block){0, 0});
    if (record && step->number == 1)
        stint_copy_step(&record->first, step);
    else if (record && record->bins)
        stint_record_step(record, steps->bins, step);
}

static void end_step(struct thread *self, uint64_t ticks)
{
    struct process_steps *steps = stint_process_steps(stint_header());
    stint_lock(LOCK_STEPS);
    if (self->run == LOAD(stint_run.serial)) {
        const uint64_t time = stint_elapsed(ended_at, ticks);
        record_whole(steps, &(struct one_step){steps->count + 1, time, 1, time});
        TELL_MODULES(end_step, self, steps->count + 1, ticks);
        STORE(ended_at, ended_at + time);
        PUBLISH(steps->count, steps->count + 1);
    }
    stint_unlock(LOCK_STEPS);
    stint_make_all_catch_up(self);
}

int stint_step(void)
{
    if (stint_is_disabled())
        return 0;
    struct thread *self = stint_current_thread();
    if (!self)
        return stint_require_run("end a step") ? -1
                                               : stint_error("cannot end a step: out of memory");
    if (!self->measures.watched_name_id)
        end_step(self, stint_clock_read(self->measures.clock));
    return 0;
}

/* A team that runs the region together makes one step, so only the first thread to stop it counts.
 */
static void end_step_by_region(struct thread *self, uint64_t ticks)
{
    int first = NO_THREAD;
    if (LOAD(marking_thread) == self->number ||
        __atomic_compare_exchange_n(&marking_thread, &first, self->number, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED))
        end_step(self, ticks);
}

/* A run that continues another goes on with that run's step numbers. */
static void start_counting(bool continues)
{
    struct process_steps *steps = stint_process_steps(stint_header());
    stint_lock(LOCK_STEPS);
    STORE(steps->bins, (uint32_t)stint_setting("GPTL_STEP_BINS"));
    STORE(steps->count, continues ? steps->count : 0);
    STORE(ended_at, stint_clock_read(stint_run.measures.clock));
    STORE(marking_thread, NO_THREAD);
    stint_unlock(LOCK_STEPS);
}

static void end_run(void)
{
    stint_lock(LOCK_STEPS);
    STORE(stint_process_steps(stint_header())->whole, 0);
    stint_pool_release(pool);
    pool = (struct pool){0};
    stint_unlock(LOCK_STEPS);
}

static void reset_run(void)
{
    end_run();
    start_counting(false);
}

static void begin_run(const struct plan *plan)
{
    start_counting(plan->continues_watch);
}

static const struct name *step_region(const char *text)
{
    struct key key;
    stint_lock(LOCK_RUN);
    const bool has_arena = stint_header_create();
    stint_unlock(LOCK_RUN);
    return has_arena && stint_name_check("end steps with", text, stint_name_length(text), &key)
               ? stint_at(stint_name_intern(&key))
               : NULL;
}

static void plan_run(struct plan *plan)
{
    ISOLATE_FLOATS;
    const char *region = stint_getenv("GPTL_STEP_REGION");
    const char *length = stint_getenv("GPTL_STEP_LENGTH");
    const int saved_errno = errno;
    plan->watched_name = region && *region ? step_region(region) : NULL;
    if (length && *length && !(stint_parse_step_length(length) > 0))
        stint_warn("GPTL_STEP_LENGTH=\"%s\" is ignored: it takes " STEP_LENGTH_FORM, length);
    errno = saved_errno;
}

static bool visit_step_settings(note_visitor *visit, void *context)
{
    const char *region = stint_getenv("GPTL_STEP_REGION");
    const char *length = stint_getenv("GPTL_STEP_LENGTH");
    return (!region || !*region || visit(context, NOTE_RUN, STEP_REGION_NOTE, region)) &&
           (!length || !(stint_parse_step_length(length) > 0) ||
            visit(context, NOTE_RUN, STEP_LENGTH_NOTE, length));
}

const struct module stint_steps_module = {
    .core = {.begin_run = begin_run,
             .reset_run = reset_run,
             .end_run = end_run,
             .add_tree = add_tree,
             .free_tree = unmap_awake_paths,
             .catch_up = catch_up,
             .reset_region = reset_region,
             .wake_node = wake_node,
             .after_watched_stop = end_step_by_region},
    .plan = plan_run,
    .visit_notes = visit_step_settings,
};
