/* Starts and stops the sampler's thread, and lets other threads wait for its next round. */
#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "base/messages.h"
#include "core/run.h"
#include "core/threads.h"
#include "format/header.h"
#include "modules/hotspots/rounds.h"
#include "modules/rescue/rescue.h"
#include "session/background.h"
#include "session/launch.h"

/* Some C libraries lack it. */
#pragma weak getcontext

enum { WISH_ROUND = 1 };
/* Open MPI leaves a rank less than a second to write its dump. */
enum { PATIENCE_MS = 2000, PATIENCE_OF_DUMP_MS = 300 };

static pid_t sampler_id;
static uint32_t rounds_asked, rounds_made;
static bool has_unloaded;
static uint64_t cpu_at_start_ns;

static struct {
    bool is_taken;
    pid_t id; /* It is set once the registers are. */
    struct registers registers;
} ending;

/* A script or a launcher has children at work, or has had them do more than it has done itself. */
static bool is_program_in_its_own_right(void)
{
    enum { LEAST_CPU_NS = 20000000, LEAST_WALL_NS = 250000000 };
    siginfo_t child;
    struct rusage children;
    const uint64_t cpu_ns = stint_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    const bool has_lasted = cpu_ns - cpu_at_start_ns >= LEAST_CPU_NS ||
                            stint_calendar_ns() - stint_launch_ns() >= LEAST_WALL_NS;
    return has_lasted && waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0 &&
           getrusage(RUSAGE_CHILDREN, &children) == 0 &&
           (uint64_t)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) <= cpu_ns / 1000000000;
}

/* A program that marks nothing has no call path until it ends, and would not be rescued. */
static void see_to_rescue(void)
{
    static bool is_rescued;
    if (is_rescued || !stint_is_first_process() || stint_is_claimed() ||
        !is_program_in_its_own_right())
        return;
    is_rescued = true;
    stint_rescue_unmarked();
}

static uint64_t work(uint32_t wishes)
{
    static THREAD_LOCAL uint64_t due_ns;
    if (!due_ns) {
        stint_unwinder_enter_thread();
        STORE(sampler_id, (pid_t)syscall(SYS_gettid));
    }
    const uint32_t asked = ACQUIRE(rounds_asked);
    const bool is_due = due_ns && !wishes && stint_clock_ns(CLOCK_MONOTONIC) >= due_ns;
    stint_lock(LOCK_SAMPLES);
    if (__atomic_exchange_n(&has_unloaded, false, __ATOMIC_RELAXED))
        stint_forget_code();
    stint_make_round(is_due);
    const pid_t ending_id = __atomic_exchange_n(&ending.id, 0, __ATOMIC_ACQUIRE);
    if (ending_id) {
        stint_round_record_ending(ending_id, &ending.registers);
        PUBLISH(ending.is_taken, false);
    }
    const uint64_t now_ns = stint_clock_ns(CLOCK_MONOTONIC);
    due_ns = is_due || !due_ns ? now_ns + stint_next_gap_ns() : due_ns;
    stint_unlock(LOCK_SAMPLES);
    if (__atomic_exchange_n(&rounds_made, asked, __ATOMIC_RELEASE) != asked)
        syscall(SYS_futex, &rounds_made, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
    if (is_due)
        see_to_rescue();
    return stint_elapsed(now_ns, due_ns);
}

static struct background sampler = {.name = "stint-sampler", .work = work};

static void wait_for_round(unsigned patience_ms)
{
    enum { NAP_NS = 10000000 };
    const int saved_errno = errno;
    const uint32_t wanted = __atomic_add_fetch(&rounds_asked, 1, __ATOMIC_RELEASE);
    const uint64_t end_ns = stint_clock_ns(CLOCK_MONOTONIC) + patience_ms * UINT64_C(1000000);
    stint_background_wake(&sampler, WISH_ROUND);
    for (uint32_t made = 0; (int32_t)((made = ACQUIRE(rounds_made)) - wanted) < 0 &&
                            stint_clock_ns(CLOCK_MONOTONIC) < end_ns;)
        syscall(SYS_futex, &rounds_made, FUTEX_WAIT_PRIVATE, made, &(struct timespec){0, NAP_NS},
                NULL, 0);
    errno = saved_errno;
}

/* The thread leaves by itself once the program's last thread has gone. */
static bool is_at_work(void)
{
    return ACQUIRE(stint_sampling.is_on) && stint_is_background_thread(LOAD(sampler_id));
}

void stint_sampler_flush(void)
{
    if (is_at_work())
        wait_for_round(PATIENCE_MS);
}

static NOINLINE void record_ending(const void *context)
{
    if (context && !__atomic_exchange_n(&ending.is_taken, true, __ATOMIC_ACQUIRE)) {
        ending.registers = stint_registers_of(context);
        PUBLISH(ending.id, (pid_t)syscall(SYS_gettid));
    }
    wait_for_round(PATIENCE_OF_DUMP_MS);
}

/* The context is too large for a signal handler's stack, so only this frame has one. */
static NOINLINE void record_ending_here(void)
{
    ucontext_t own;
    record_ending(getcontext && getcontext(&own) == 0 ? &own : NULL);
}

void stint_sampler_record_ending(const void *context)
{
    if (is_at_work() && context)
        record_ending(context);
    else if (is_at_work())
        record_ending_here();
}

/* A sample can be located only while its library is loaded. */
void stint_sampler_before_unload(void)
{
    bool has_samples = false;
    if (!is_at_work())
        return;
    stint_lock(LOCK_SAMPLES);
    for (size_t i = 0; i < stint_sampling.count; i++) {
        const struct ring *ring = &stint_sampling.all[i].ring;
        has_samples |= ring->control && LOAD(*stint_ring_head(ring)) != ring->control->data_tail;
    }
    stint_unlock(LOCK_SAMPLES);
    if (has_samples)
        wait_for_round(PATIENCE_MS);
}

void stint_sampler_after_unload(void)
{
    STORE(has_unloaded, true);
}

/* Returns false when memory has run out. */
static bool turn_on(unsigned rate)
{
    struct sampling_state *state = &stint_sampling;
    stint_lock(LOCK_SAMPLES);
    if (!state->all) {
        state->all = stint_pages_map(MAX_SAMPLED_THREADS * sizeof *state->all);
        state->period_ns = 1000000000 / rate;
        state->uses_timer = stint_setting("GPTL_HOTSPOTS_TIMER");
    }
    for (size_t i = 0; i < state->count; i++)
        if (state->all[i].ring.control)
            stint_open_ring_of(&state->all[i]);
    stint_rounds_begin();
    cpu_at_start_ns = stint_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    STORE(stint_sample_log(stint_header())->rate, (uint32_t)(1000000000 / state->period_ns));
    PUBLISH(state->is_on, state->all != NULL);
    stint_unlock(LOCK_SAMPLES);
    return state->all != NULL;
}

/* A ring stays while a bell or a handler may still use it. */
static void turn_off(void)
{
    stint_lock(LOCK_SAMPLES);
    PUBLISH(stint_sampling.is_on, false);
    for (size_t i = 0; i < stint_sampling.count; i++) {
        struct sampled_thread *thread = &stint_sampling.all[i];
        stint_ring_stop_timer(&thread->ring);
        if (thread->id && !thread->tree && !thread->ring.is_timed)
            stint_forget_sampled_thread(thread);
    }
    stint_unlock(LOCK_SAMPLES);
    stint_sampling_detach(stint_self, false);
}

void stint_sampler_start(unsigned rate)
{
    if (ACQUIRE(stint_sampling.is_on))
        return;
    const int saved_errno = errno;
    stint_raise_guard();
    stint_unwinder_load();
    const int error = turn_on(rate) ? stint_background_start(&sampler) : ENOMEM;
    if (error) {
        turn_off();
        stint_remark("hot spots are not sampled, and timing goes on: %s", strerror(error));
    } else {
        if (stint_self->number >= 0)
            stint_sampling_attach(stint_self);
        stint_advance_epoch();
        /* The thread's first steps may call malloc, which the program must not do meanwhile. */
        wait_for_round(PATIENCE_MS);
    }
    stint_lower_guard();
    errno = saved_errno;
}

void stint_sampler_stop(void)
{
    if (!ACQUIRE(stint_sampling.is_on))
        return;
    const int saved_errno = errno;
    stint_background_stop(&sampler);
    turn_off();
    errno = saved_errno;
}

void stint_sampler_leave_parent(void)
{
    struct sampling_state *state = &stint_sampling;
    const int saved_errno = errno;
    for (struct sampled_thread *thread = state->all; thread && thread < state->all + state->count;
         thread++) {
        if (thread->tree) {
            stint_set_bell(thread->tree, NULL);
            *stint_sampled_owner(thread->tree) = NULL;
        }
        thread->ring.has_timer = false;
        stint_forget_sampled_thread(thread);
    }
    state->is_on = ending.is_taken = false;
    state->count = 0;
    ending.id = 0;
    errno = saved_errno;
}
