/* The hot spots' part in a run: it decides when sampling begins and ends. */
#include "base/world.h"
#include "core/threads.h"
#include "format/header.h"
#include "modules/hotspots/rounds.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/module.h"
#include "session/reserved.h"

/* A process that waits for its first path keeps the rate here. Whoever takes it starts sampling. */
static unsigned pending_rate;

static void start_if_pending(void)
{
    const unsigned rate = __atomic_exchange_n(&pending_rate, 0, __ATOMIC_RELAXED);
    if (rate)
        stint_sampler_start(rate);
}

static void on_growth(struct thread *self)
{
    (void)self;
    start_if_pending();
}

/* The programs that a script runs under `gptl run` are left alone unless they time something. */
static void begin(void)
{
    const int setting = stint_setting("GPTL_HOTSPOTS");
    /* A program with a copy of the library inside it is sampled by that copy. */
    if (!setting || stint_world_is_simulated() || stint_has_static_copy())
        return;
    STORE(pending_rate, setting == 1 ? USUAL_SAMPLING_RATE : (unsigned)setting);
    if (!stint_is_launched() || stint_is_first_process() || stint_self->tree.node_count > 0)
        start_if_pending();
}

static void stop_sampling(void)
{
    STORE(pending_rate, 0);
    stint_sampler_stop();
}

/* Within a watch, another run follows at once. */
static void stop(void)
{
    if (stint_session.watch == NO_WATCH)
        stop_sampling();
}

static void end_watch(void)
{
    struct sample_log *log = stint_sample_log(stint_header());
    stop_sampling();
    if (stint_own_stamp().is_unmarked && stint_self->number >= 0) {
        STORE(log->whole_thread, (uint32_t)stint_self->number);
        STORE(log->whole_path, stint_self->tree.node_count);
    }
}

static void flush(bool is_last)
{
    (void)is_last;
    stint_sampler_flush();
}

static void release_run(void)
{
    stint_lock(LOCK_SAMPLES);
    stint_records_clear();
    stint_unlock(LOCK_SAMPLES);
}

static void hear_bell(struct thread *self)
{
    stint_skim(*stint_sampled_owner(self));
}

/* The samples so far lie before the reset, which their paths would not tell for a thread that has
 * no region on. */
static void reset_run(void)
{
    stint_lock(LOCK_SAMPLES);
    for (size_t i = 0; i < stint_sampling.count; i++)
        stint_skim(&stint_sampling.all[i]);
    stint_unlock(LOCK_SAMPLES);
}

static void free_tree(struct thread *thread)
{
    stint_sampling_detach(thread, false);
}

static void exit_thread(struct thread *self)
{
    stint_sampling_detach(self, true);
}

static void on_fork(enum fork_stage stage)
{
    if (stage != AFTER_FORK_IN_CHILD)
        return;
    pending_rate = 0;
    stint_sampler_leave_parent();
}

const struct module stint_hotspots_module = {
    .core = {.reset_run = reset_run,
             .release_run = release_run,
             .free_tree = free_tree,
             .exit_thread = exit_thread,
             .catch_up = stint_sampling_attach,
             .hear_bell = hear_bell,
             .grow_tree = on_growth},
    .begin = begin,
    .flush = flush,
    .end_watch = end_watch,
    .stop = stop,
    .before_dump = stint_sampler_record_ending,
    .before_unload = stint_sampler_before_unload,
    .after_unload = stint_sampler_after_unload,
    .on_fork = on_fork,
};
