#include "modules/steps/steps.h"

#include "base/locks.h"
#include "base/messages.h"
#include "core/run.h"
#include "core/threads.h"
#include "format/header.h"
#include "modules/steps/step_record.h"
#include "modules/trace/trace.h"

enum { NO_THREAD = -1 };

/* All change under LOCK_STEPS. */
static struct pool pool;
static uint64_t ended_at;
static int marker =
    NO_THREAD; /* A team that runs the region together makes one step, not one each. */

uint64_t stint_steps_ended(uint64_t *ticks)
{
    const uint64_t count = ACQUIRE(stint_header()->steps);
    *ticks = LOAD(ended_at);
    return count;
}

static void record_whole(struct arena_header *header, const struct one_step *step)
{
    if (!header->whole_steps)
        PUBLISH(header->whole_steps, stint_pool_take(&pool, sizeof(struct step_record)));
    struct step_record *record = stint_at(header->whole_steps);
    if (record && !record->bins)
        stint_record_add_bins(record, header->step_bins, &pool, &(struct bin_block){0, 0});
    if (record && step->number == 1)
        stint_record_first_step(record, step);
    else if (record && record->bins)
        stint_record_step(record, header->step_bins, step);
}

static void end_step(struct thread *self, uint64_t ticks)
{
    struct arena_header *header = stint_header();
    stint_lock(LOCK_STEPS);
    if (self->run == LOAD(stint_run.serial)) {
        const uint64_t time = stint_elapsed(ended_at, ticks);
        record_whole(header, &(struct one_step){header->steps + 1, time, 1, time});
        stint_trace_step(self, header->steps + 1, ticks);
        STORE(ended_at, ended_at + time);
        PUBLISH(header->steps, header->steps + 1);
    }
    stint_unlock(LOCK_STEPS);
    stint_threads_pass_step(self);
}

int stint_step(void)
{
    if (stint_is_disabled())
        return 0;
    struct thread *self = stint_current_thread();
    if (!self)
        return stint_require_run("end a step") ? -1
                                               : stint_error("cannot end a step: out of memory");
    if (!self->measures.step_name_id)
        end_step(self, stint_clock_read(self->measures.clock));
    return 0;
}

void stint_step_by_region(struct thread *self, uint64_t ticks)
{
    int first = NO_THREAD;
    self->steps.is_due = false;
    if (LOAD(marker) == self->number ||
        __atomic_compare_exchange_n(&marker, &first, self->number, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED))
        end_step(self, ticks);
}

void stint_steps_begin(bool continues)
{
    struct arena_header *header = stint_header();
    stint_lock(LOCK_STEPS);
    STORE(header->step_bins, (uint32_t)stint_setting("GPTL_STEP_BINS"));
    STORE(header->steps, continues ? header->steps : 0);
    STORE(ended_at, stint_clock_read(stint_run.measures.clock));
    STORE(marker, NO_THREAD);
    stint_unlock(LOCK_STEPS);
}

void stint_steps_end(void)
{
    stint_lock(LOCK_STEPS);
    STORE(stint_header()->whole_steps, 0);
    stint_pool_release(pool);
    pool = (struct pool){0};
    stint_unlock(LOCK_STEPS);
}

void stint_steps_restart(void)
{
    stint_steps_end();
    stint_steps_begin(false);
}
