/* Puts wrappers in front of the program's signal actions, and hides them from the program. */
#include "modules/rescue/signals.h"

#include <errno.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/compiler.h"

/* Each action that is replaced gets a layer, with a wrapper function of its own. A program whose
 * calls reach libc directly, as after dlopen, can then save, call and restore what it finds. */
enum { LAYERS = 6 };

typedef void wrapper(int number, siginfo_t *info, void *context);

struct layer {
    sighandler_t handler;
    int flags;
    /* Only a handler on a spare stack can see an overflow. Where the program's has not asked for
     * one, a scout takes the first SIGSEGV there, and then has it delivered again. */
    bool is_scout;
};

static struct wrapped_signal {
    struct layer layers[LAYERS];
    unsigned layers_made;
    enum wrapping wrapping;
    responder *respond;
} signals[NSIG];

/* Only this process adds wrappers: after vfork, a child shares its memory. */
static pid_t owner;
/* The lock holds the id of a process, so that a forked child finds it free. */
static pid_t holder;
/* The program's calls of sigaction come here, so it holds no wrapper's address. */
static bool is_in_front;

static void deliver(int layer, int number, siginfo_t *info, void *context);

#define LAYER(n) \
    static void deliver_in_layer_##n(int number, siginfo_t *info, void *context) \
    { \
        deliver(n, number, info, context); \
    }
LAYER(0)
LAYER(1)
LAYER(2)
LAYER(3)
LAYER(4)
LAYER(5)

static wrapper *const wrappers[LAYERS] = {deliver_in_layer_0, deliver_in_layer_1,
                                          deliver_in_layer_2, deliver_in_layer_3,
                                          deliver_in_layer_4, deliver_in_layer_5};

static void lock(sigset_t *old_mask)
{
    const pid_t self = getpid();
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, old_mask);
    while (__atomic_exchange_n(&holder, self, __ATOMIC_ACQUIRE) == self)
        sched_yield();
}

static void unlock(const sigset_t *old_mask)
{
    PUBLISH(holder, 0);
    pthread_sigmask(SIG_SETMASK, old_mask, NULL);
}

/* Turns a wrapper's action into the program's action that it stands for. Returns false if the
 * action is not a wrapper's. */
static bool unwrap(int number, struct sigaction *action)
{
    for (int i = 0; i < LAYERS; i++) {
        if (action->sa_sigaction == wrappers[i]) {
            action->sa_handler = signals[number].layers[i].handler;
            action->sa_flags = signals[number].layers[i].flags;
            return true;
        }
    }
    return false;
}

/* Finds or makes a layer for the action. Returns its number, or -1 if none is left. */
static int layer_for(struct wrapped_signal *own, struct layer wanted)
{
    for (unsigned i = 0; i < own->layers_made && i < LAYERS; i++)
        if (own->layers[i].handler == wanted.handler && own->layers[i].flags == wanted.flags &&
            own->layers[i].is_scout == wanted.is_scout)
            return (int)i;
    if (own->layers_made >= LAYERS && !is_in_front)
        return -1;
    const unsigned oldest = own->layers_made++ % LAYERS;
    own->layers[oldest] = wanted;
    return (int)oldest;
}

/* A handler of the program's keeps its mask and its flags, and so its stack. */
static void install_wrapper(int number, struct sigaction action, bool is_scout)
{
    const int layer =
        layer_for(&signals[number], (struct layer){action.sa_handler, action.sa_flags, is_scout});
    if (layer >= 0) {
        if (is_scout || !stint_has_handler(&action))
            action.sa_flags = SA_RESTART | SA_ONSTACK;
        action.sa_flags |= SA_SIGINFO;
        action.sa_sigaction = wrappers[layer];
    }
    stint_real_sigaction(number, &action, NULL);
}

static bool is_wanted(enum wrapping wrapping, const struct sigaction *action)
{
    if (action->sa_handler == SIG_DFL)
        return wrapping >= WRAP_DEFAULT;
    return wrapping >= (action->sa_handler == SIG_IGN ? WRAP_EVERYTHING : WRAP_UNLESS_IGNORED);
}

/* Puts a wrapper on or takes it off, as the present action calls for. The caller holds the lock. */
static void settle(int number)
{
    struct sigaction action = stint_real_action(number);
    const bool is_wrapped = unwrap(number, &action);
    if (is_wrapped == is_wanted(signals[number].wrapping, &action))
        return;
    if (is_wrapped)
        stint_real_sigaction(number, &action, NULL);
    else
        install_wrapper(number, action,
                        number == SIGSEGV && stint_has_handler(&action) &&
                            !(action.sa_flags & SA_ONSTACK));
}

/* Replaces a scout by an ordinary wrapper, and has the signal delivered again. Returns false if the
 * signal would no longer reach the same handler of the program's. */
static bool step_aside(const struct delivery *delivery)
{
    sigset_t old_mask;
    lock(&old_mask);
    struct sigaction action = stint_real_action(delivery->number);
    const bool can_step_aside = action.sa_flags & SA_SIGINFO && unwrap(delivery->number, &action) &&
                                action.sa_handler == delivery->program.sa_handler;
    if (can_step_aside)
        install_wrapper(delivery->number, action, false);
    unlock(&old_mask);
    /* A fault happens again by itself. A signal that was sent waits until this handler returns. */
    if (can_step_aside && delivery->info->si_code <= 0)
        syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), delivery->number,
                delivery->info);
    return can_step_aside;
}

/* For SA_RESETHAND the kernel has brought back the default action, but kept the wrapper's flags. */
static void follow_reset(const struct delivery *delivery)
{
    sigset_t old_mask;
    lock(&old_mask);
    struct sigaction action = stint_real_action(delivery->number);
    if (action.sa_handler == SIG_DFL) {
        action.sa_flags = delivery->program.sa_flags;
        stint_real_sigaction(delivery->number, &action, NULL);
        settle(delivery->number);
    }
    unlock(&old_mask);
}

static void deliver(int layer, int number, siginfo_t *info, void *context)
{
    if (number <= 0 || number >= NSIG || !signals[number].respond)
        return;
    const int saved_errno = errno;
    const struct layer replaced = signals[number].layers[layer];
    struct delivery delivery = {
        .number = number,
        .info = info,
        .context = context,
        .program = {.sa_handler = replaced.handler, .sa_flags = replaced.flags},
        .is_installed = stint_real_action(number).sa_sigaction == wrappers[layer]};
    if (replaced.is_scout)
        delivery.comes_again = step_aside(&delivery);
    else if ((unsigned)replaced.flags & SA_RESETHAND && stint_has_handler(&delivery.program))
        follow_reset(&delivery);
    errno = saved_errno;
    signals[number].respond(&delivery);
}

void stint_wrap_signal(int number, enum wrapping wrapping, responder *respond)
{
    sigset_t old_mask;
    lock(&old_mask);
    STORE(owner, getpid());
    STORE(signals[number].wrapping, wrapping);
    if (signals[number].respond != respond)
        signals[number].respond = respond;
    settle(number);
    unlock(&old_mask);
}

int stint_programs_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    const bool may_need_wrapper = action && number > 0 && number < NSIG &&
                                  LOAD(signals[number].wrapping) != WRAP_NOTHING &&
                                  LOAD(owner) == getpid();
    sigset_t old_mask;
    if (may_need_wrapper)
        lock(&old_mask);
    const int result = stint_real_sigaction(number, action, old);
    if (result == 0 && old)
        unwrap(number, old);
    if (may_need_wrapper) {
        is_in_front = true;
        settle(number);
        unlock(&old_mask);
    }
    return result;
}
