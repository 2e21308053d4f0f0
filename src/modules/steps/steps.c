#include "modules/steps/steps.h"

#include <errno.h>

#include "base/environment.h"
#include "base/float_state.h"
#include "base/locks.h"
#include "base/messages.h"
#include "core/names.h"
#include "core/run.h"
#include "core/threads.h"
#include "format/header.h"
#include "modules/steps/step_findings.h"
#include "modules/steps/step_record.h"
#include "session/module.h"

enum { NO_THREAD = -1 };

/* All change under LOCK_STEPS. */
static struct pool pool;
static uint64_t ended_at;
static int marker =
    NO_THREAD; /* A team that runs the region together makes one step, not one each. */

uint64_t stint_steps_so_far(void)
{
    return ACQUIRE(stint_process_steps(stint_header())->count);
}

uint64_t stint_steps_ended(uint64_t *ticks)
{
    const uint64_t count = stint_steps_so_far();
    *ticks = LOAD(ended_at);
    return count;
}

static void record_whole(struct process_steps *steps, const struct one_step *step)
{
    if (!steps->whole)
        PUBLISH(steps->whole, stint_pool_take(&pool, sizeof(struct step_record)));
    struct step_record *record = stint_at(steps->whole);
    if (record && !record->bins)
        stint_record_add_bins(record, steps->bins, &pool, &(struct bin_block){0, 0});
    if (record && step->number == 1)
        stint_record_first_step(record, step);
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

static void end_step_by_region(struct thread *self, uint64_t ticks)
{
    int first = NO_THREAD;
    if (LOAD(marker) == self->number ||
        __atomic_compare_exchange_n(&marker, &first, self->number, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED))
        end_step(self, ticks);
}

/* A run that continues another goes on with its numbers. */
static void start_counting(bool continues)
{
    struct process_steps *steps = stint_process_steps(stint_header());
    stint_lock(LOCK_STEPS);
    STORE(steps->bins, (uint32_t)stint_setting("GPTL_STEP_BINS"));
    STORE(steps->count, continues ? steps->count : 0);
    STORE(ended_at, stint_clock_read(stint_run.measures.clock));
    STORE(marker, NO_THREAD);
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
             .add_tree = stint_stepper_join,
             .free_tree = stint_stepper_release,
             .catch_up = stint_stepper_catch_up,
             .reset_region = stint_stepper_reset,
             .wake_node = stint_stepper_wake,
             .after_watched_stop = end_step_by_region},
    .plan = plan_run,
    .visit_notes = visit_step_settings,
};
