/* The handlers that dump the arena, and then do what would have happened without them. */
#include "modules/rescue/signals.h"

#include <errno.h>

#include "base/signal_names.h"
#include "base/system.h"
#include "modules/rescue/saving.h"

enum { CRASHES_DUMPED = 3, DEATH_WAIT_MS = 1500 };

#define VISIT_MARK UINT64_C(0x5374696e74536967)
#define USES_REAL_STACK __attribute__((noinline, no_sanitize("address")))

/* This records the thread's latest call of one of the program's handlers. A handler may leave by
 * longjmp, so the record alone does not show that it is still running. */
static THREAD_LOCAL struct visit {
    const volatile uint64_t *mark; /* A word in the frame that called the handler. */
    int number;
    bool is_on_signal_stack, blocks_signal;
} visit;

static bool is_dying;
static int borrowed;
static void (*borrower)(void);

static void call_program(const struct delivery *delivery)
{
    if (delivery->program.sa_flags & SA_SIGINFO)
        delivery->program.sa_sigaction(delivery->number, delivery->info, delivery->context);
    else
        delivery->program.sa_handler(delivery->number);
}

static bool is_on_signal_stack(void)
{
    return stint_signal_stack().ss_flags & SS_ONSTACK;
}

static USES_REAL_STACK void visit_program(const struct delivery *delivery)
{
    const volatile uint64_t mark = VISIT_MARK;
    const struct visit outer = visit;
    visit = (struct visit){&mark, delivery->number, is_on_signal_stack(),
                           !(delivery->program.sa_flags & SA_NODEFER)};
    call_program(delivery);
    visit = outer;
}

static USES_REAL_STACK bool is_still_visiting(void)
{
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    return visit.mark && (!visit.blocks_signal || sigismember(&blocked, visit.number)) &&
           visit.is_on_signal_stack == is_on_signal_stack() &&
           (uintptr_t)__builtin_frame_address(0) < (uintptr_t)visit.mark &&
           *visit.mark == VISIT_MARK;
}

static void prepare_to_die(void)
{
    STORE(is_dying, true);
    stint_linger();
}

/* Ends the process by the signal. A crash is delivered again when this handler returns, so that a
 * core dump shows where the program was. Another signal cannot wait for that: after sigsuspend or
 * ppoll it would be blocked again. */
static void die(const struct fatal_signal *fatal)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, fatal->number);
    prepare_to_die();
    stint_real_sigaction(fatal->number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(fatal->number);
    if (fatal->kind != SIGNAL_OF_CRASH)
        pthread_sigmask(SIG_UNBLOCK, &only, NULL);
}

/* Returns whether the program's handler has restored the default action through libc directly, and
 * the signal is about to come again. */
static bool is_about_to_kill(const struct fatal_signal *fatal)
{
    sigset_t pending;
    sigpending(&pending);
    return stint_real_action(fatal->number).sa_handler == SIG_DFL &&
           (fatal->kind == SIGNAL_OF_CRASH || sigismember(&pending, fatal->number));
}

/* A handler that calls a wrapper may pass anything for a context. */
static const void *context_of(const struct delivery *delivery)
{
    return delivery->is_installed ? delivery->context : NULL;
}

static void respond_for_default(const struct fatal_signal *fatal, const struct delivery *delivery)
{
    /* A later handler that has called this one decides for itself. */
    const bool dies = delivery->is_installed || fatal->kind == SIGNAL_OF_CRASH;
    if (dies || fatal->kind == SIGNAL_TO_END)
        stint_dump(FATE_SIGNAL, fatal->number, context_of(delivery));
    if (dies)
        die(fatal);
    else
        stint_dump_carry_on();
}

static void respond_for_handler(const struct fatal_signal *fatal, const struct delivery *delivery)
{
    static unsigned deliveries[COUNT_OF(stint_fatal_signals)];
    const int saved_errno = errno;
    /* Only the first few crashes are dumped, since some run-time systems fault on purpose all the
     * time. */
    if (fatal->kind != SIGNAL_OF_CRASH ||
        __atomic_fetch_add(&deliveries[fatal - stint_fatal_signals], 1, __ATOMIC_RELAXED) <
            CRASHES_DUMPED)
        stint_dump(FATE_SIGNAL, fatal->number, context_of(delivery));
    if (delivery->comes_again)
        return;
    errno = saved_errno;
    visit_program(delivery);
    if (!is_about_to_kill(fatal)) {
        stint_dump_carry_on();
        return;
    }
    stint_dump(FATE_SIGNAL, fatal->number, context_of(delivery));
    if (!LOAD(is_dying))
        prepare_to_die();
}

static void respond_to_fatal(const struct delivery *delivery)
{
    const int saved_errno = errno;
    const struct fatal_signal *fatal = stint_fatal_signal(delivery->number);
    if (stint_has_handler(&delivery->program))
        respond_for_handler(fatal, delivery);
    else
        respond_for_default(fatal, delivery);
    errno = saved_errno;
}

void stint_wrap_fatal_signals(bool wraps)
{
    for (size_t i = 0; i < COUNT_OF(stint_fatal_signals); i++) {
        const struct fatal_signal *fatal = &stint_fatal_signals[i];
        const enum wrapping wrapping =
            fatal->kind == SIGNAL_OF_ANY_USE ? WRAP_DEFAULT : WRAP_UNLESS_IGNORED;
        if (fatal->number != borrowed)
            stint_wrap_signal(fatal->number, wraps ? wrapping : WRAP_NOTHING, respond_to_fatal);
    }
}

void stint_pass_signal_on(const struct delivery *delivery)
{
    if (stint_has_handler(&delivery->program))
        call_program(delivery);
}

static void respond_to_borrowed(const struct delivery *delivery)
{
    borrower();
    stint_pass_signal_on(delivery);
}

void stint_signal_borrow(int number, void (*action)(void))
{
    if (borrower)
        return;
    borrower = action;
    borrowed = number;
    stint_wrap_signal(number, WRAP_EVERYTHING, respond_to_borrowed);
}

int stint_signal_behind_exit(void)
{
    if (LOAD(is_dying))
        stint_pause_ms(DEATH_WAIT_MS);
    return is_still_visiting() ? visit.number : 0;
}
