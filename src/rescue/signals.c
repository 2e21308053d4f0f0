#include "rescue/signals.h"

#include <errno.h>
#include <pthread.h>

#include "core/signal_names.h"
#include "core/system.h"
#include "rescue/dump.h"

/* Each time that a signal is taken, it gets a handler function of its own, which knows what it
 * replaced. A program that later restores or calls an old handler then gets what it expects. */
enum { LAYERS = 4, CRASHES_DUMPED = 3, DEATH_WAIT_MS = 1500 };

typedef void handler(int number, siginfo_t *info, void *context);

static struct taken {
    struct sigaction replaced[LAYERS];
    int layer_count;
    unsigned deliveries;
} taken[COUNT_OF(stint_fatal_signals)];

static int in_program_handler; /* The signal, or 0. */
static bool is_dying;

static handler *handler_of(int layer);

static void call(const struct sigaction *action, int number, siginfo_t *info, void *context)
{
    if (action->sa_flags & SA_SIGINFO)
        action->sa_sigaction(number, info, context);
    else
        action->sa_handler(number);
}

static struct sigaction action_for(int number)
{
    struct sigaction action = {0};
    sigaction(number, NULL, &action);
    return action;
}

static void prepare_to_die(void)
{
    STORE(is_dying, true);
    stint_linger();
}

/* The signal arrives when this handler returns, so a core dump shows where the program was. */
static void die(int number)
{
    prepare_to_die();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

static bool is_about_to_kill(const struct fatal_signal *fatal)
{
    sigset_t pending;
    sigpending(&pending);
    return action_for(fatal->number).sa_handler == SIG_DFL &&
           (fatal->is_crash || sigismember(&pending, fatal->number));
}

/* `info` is only passed on: a handler that chains to this one may not have given it. */
static void handle(int layer, int number, siginfo_t *info, void *context)
{
    const int saved_errno = errno;
    const struct fatal_signal *fatal = stint_fatal_signal(number);
    if (!fatal)
        return;
    struct taken *own = &taken[fatal - stint_fatal_signals];
    const struct sigaction *replaced = &own->replaced[layer];
    const bool is_default = replaced->sa_handler == SIG_DFL;
    /* Some run-time systems fault on purpose, all the time. */
    const bool dumps_first =
        is_default || !fatal->is_crash ||
        __atomic_fetch_add(&own->deliveries, 1, __ATOMIC_RELAXED) < CRASHES_DUMPED;
    if (dumps_first)
        stint_dump(FATE_SIGNAL, number);
    if (is_default && (fatal->is_crash || action_for(number).sa_sigaction == handler_of(layer))) {
        die(number);
    } else if (is_default) {
        stint_dump_carry_on(); /* A later handler has called this one, and decides for itself. */
    } else {
        STORE(in_program_handler, number);
        errno = saved_errno;
        call(replaced, number, info, context);
        STORE(in_program_handler, 0);
        if (!is_about_to_kill(fatal))
            stint_dump_carry_on();
        else if (stint_dump(FATE_SIGNAL, number), !LOAD(is_dying))
            prepare_to_die();
    }
    errno = saved_errno;
}

#define LAYER(n) \
    static void handle_in_layer_##n(int number, siginfo_t *info, void *context) \
    { \
        handle(n, number, info, context); \
    }
LAYER(0)
LAYER(1)
LAYER(2)
LAYER(3)

static handler *handler_of(int layer)
{
    static handler *const handlers[LAYERS] = {handle_in_layer_0, handle_in_layer_1,
                                              handle_in_layer_2, handle_in_layer_3};
    return handlers[layer];
}

/* -1 if it is the program's. */
static int layer_of(const struct sigaction *action)
{
    int layer = LAYERS - 1;
    while (layer >= 0 && action->sa_sigaction != handler_of(layer))
        layer--;
    return layer;
}

static void take(const struct fatal_signal *fatal, struct taken *own)
{
    struct sigaction action = action_for(fatal->number);
    if (action.sa_handler == SIG_IGN || layer_of(&action) >= 0)
        return;
    int layer = 0;
    while (layer < own->layer_count && (own->replaced[layer].sa_handler != action.sa_handler ||
                                        own->replaced[layer].sa_flags != action.sa_flags))
        layer++;
    if (layer == LAYERS)
        return;
    if (layer == own->layer_count)
        own->replaced[own->layer_count++] = action;
    /* The program's handler keeps its mask and flags, and unless the stack may be gone, its stack.
     */
    if (action.sa_handler == SIG_DFL)
        action.sa_flags = SA_RESTART;
    action.sa_flags |=
        SA_SIGINFO | (action.sa_handler == SIG_DFL || fatal->is_crash ? SA_ONSTACK : 0);
    action.sa_sigaction = handler_of(layer);
    sigaction(fatal->number, &action, NULL);
}

void stint_signals_take(void)
{
    for (size_t i = 0; i < COUNT_OF(taken); i++)
        take(&stint_fatal_signals[i], &taken[i]);
}

void stint_signals_give_back(void)
{
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        if (taken[i].layer_count == 0)
            continue;
        const struct sigaction action = action_for(stint_fatal_signals[i].number);
        if (layer_of(&action) >= 0)
            sigaction(stint_fatal_signals[i].number, &taken[i].replaced[layer_of(&action)], NULL);
    }
}

static struct sigaction lender;
static void (*borrower)(void);

static void handle_borrowed(int number, siginfo_t *info, void *context)
{
    borrower();
    if (lender.sa_handler != SIG_DFL && lender.sa_handler != SIG_IGN)
        call(&lender, number, info, context);
}

void stint_signal_borrow(int number, void (*action)(void))
{
    if (borrower)
        return;
    borrower = action;
    struct sigaction ours = lender = action_for(number);
    const bool is_handled = lender.sa_handler != SIG_DFL && lender.sa_handler != SIG_IGN;
    ours.sa_flags = SA_SIGINFO | (is_handled ? lender.sa_flags : SA_RESTART);
    ours.sa_sigaction = handle_borrowed;
    sigaction(number, &ours, NULL);
}

bool stint_signals_cause_exit(void)
{
    sigset_t blocked;
    if (LOAD(is_dying))
        stint_pause_ms(DEATH_WAIT_MS);
    /* A handler that was left by siglongjmp has unblocked its signal. */
    const int number = LOAD(in_program_handler);
    return number && pthread_sigmask(SIG_BLOCK, NULL, &blocked) == 0 &&
           sigismember(&blocked, number);
}
