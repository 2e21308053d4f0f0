/* Uses signals in the way that its argument names, and prints what it sees. It knows nothing of the
 * library, which comes in through the function hooks, and must change none of the output. */
#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier)
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
// NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp): programs do all of this.

enum { LARGE_FRAME = 2 << 20 };

static const char *scene;
static volatile sig_atomic_t last_handler, deliveries;
static int *volatile nowhere;
static char own_stack[1 << 16];
static jmp_buf recovery;

static int is(const char *name)
{
    return strcmp(scene, name) == 0;
}

static void first_handler(int number)
{
    last_handler = 1;
    deliveries++;
}

static void second_handler(int number)
{
    last_handler = 2;
}

static const sighandler_t handlers[] = {SIG_DFL, SIG_IGN, first_handler, second_handler};

static int number_of(sighandler_t handler)
{
    int number = 3;
    while (number >= 0 && handlers[number] != handler)
        number--;
    return handler == SIG_HOLD ? 4 : number;
}

static void print_action(const struct sigaction *action)
{
    printf(" action %d %x %d", number_of(action->sa_handler), (unsigned)action->sa_flags,
           sigismember(&action->sa_mask, SIGHUP));
}

static unsigned draw(unsigned count)
{
    static uint64_t state = 16;
    state = state * UINT64_C(6364136223846793005) + 1;
    return (unsigned)(state >> 33) % count;
}

static void raise_if_harmless(int number)
{
    struct sigaction action;
    sigset_t blocked;
    sigaction(number, NULL, &action);
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    last_handler = 0;
    if (action.sa_handler != SIG_DFL && !sigismember(&blocked, number))
        raise(number);
    printf(" raised %d", last_handler);
}

static void change_at_random(int number)
{
    static const int flags[] = {0, SA_RESTART, SA_ONSTACK, SA_NODEFER, (int)SA_RESETHAND};
    struct sigaction action = {.sa_handler = handlers[draw(4)]};
    action.sa_flags = flags[draw(5)];
    action.sa_flags |= flags[draw(5)];
    sigaddset(&action.sa_mask, draw(2) ? SIGHUP : SIGPIPE);
    const unsigned choice = draw(8);
    if (choice == 0)
        printf(" signal %d", number_of(signal(number, action.sa_handler)));
    else if (choice == 1)
        printf(" sysv %d", number_of(sysv_signal(number, action.sa_handler)));
    else if (choice == 2)
        printf(" sigset %d", number_of(sigset(number, draw(3) ? action.sa_handler : SIG_HOLD)));
    else if (choice == 3)
        printf(" interrupt %d", siginterrupt(number, (int)draw(2)));
    else if (choice == 4 && sigaction(number, &action, &action) == 0)
        print_action(&action);
    else
        raise_if_harmless(number);
}

static void print_stack(void)
{
    stack_t stack;
    sigaltstack(NULL, &stack);
    printf(" stack %d %zu %d\n", stack.ss_flags, stack.ss_size, stack.ss_sp == own_stack);
}

static void use_at_random(void)
{
    static const int numbers[] = {SIGTERM, SIGSEGV, SIGFPE, SIGALRM, SIGUSR1, SIGUSR2};
    struct sigaction action;
    for (int i = 0; i < 600; i++) {
        const int number = numbers[draw(6)];
        change_at_random(number);
        sigaction(number, NULL, &action);
        print_action(&action);
        if (draw(20) == 0)
            sigaltstack(&(stack_t){own_stack, draw(2) ? SS_DISABLE : 0, sizeof own_stack}, NULL);
        print_stack();
    }
    printf("%d %d\n", signal(SIGKILL, first_handler) == SIG_ERR, sigaction(NSIG, NULL, &action));
}

static void afterwards(void)
{
    puts("afterwards");
}

static void use_large_frame(int number, siginfo_t *info, void *context)
{
    volatile char frame[LARGE_FRAME];
    for (size_t i = sizeof frame; i > 0; i -= 1024)
        frame[i - 1] = 1;
    /* The main thread's stack lies above every mapping, and just below the environment. */
    const int is_on_own = (uintptr_t)scene - (uintptr_t)frame < 2 * (uintptr_t)LARGE_FRAME;
    printf("signal %d code %d own stack %d", number, info->si_code,
           is_on_own || is("asks_for_stack"));
    print_stack();
    afterwards();
    exit(7);
}

static void handle_with_large_frame(int number, int flags)
{
    sigaction(number,
              &(struct sigaction){.sa_sigaction = use_large_frame, .sa_flags = SA_SIGINFO | flags},
              NULL);
}

static int overflow(int depth) // NOLINT(misc-no-recursion)
{
    volatile char frame[512] = {(char)depth};
    return depth < 0 ? 0 : overflow(depth + 1) + frame[0];
}

static void test_stacks(void)
{
    handle_with_large_frame(SIGSEGV, 0);
    handle_with_large_frame(SIGFPE, 0);
    handle_with_large_frame(SIGUSR1, SA_ONSTACK);
    if (is("has_small_stack"))
        sigaltstack(&(stack_t){own_stack, 0, sizeof own_stack}, NULL);
    if (is("overflows"))
        overflow(0);
    if (is("faults") || is("has_small_stack"))
        *nowhere = 1; // NOLINT(clang-analyzer-core.NullDereference)
    raise(is("asks_for_stack") ? SIGUSR1 : is("raises_fpe") ? SIGFPE : SIGSEGV);
}

static void ask_child(void)
{
    struct sigaction action;
    int status = 0;
    signal(SIGINT, first_handler);
    if (fork() == 0) {
        for (int number = SIGINT; number <= SIGTERM; number++)
            if (sigaction(number, NULL, &action) == 0)
                print_action(&action);
        print_stack();
        raise(SIGALRM);
    }
    wait(&status);
    printf("child %x\n", (unsigned)status);
}

static void jump_back(int number)
{
    longjmp(recovery, 1);
}

static void *exit_later(void *main_thread)
{
    pthread_join(*(pthread_t *)main_thread, NULL);
    afterwards();
    return NULL;
}

int main(int argc, char **argv)
{
    static pthread_t main_thread;
    sigset_t signals;
    scene = argv[1];
    setvbuf(stdout, NULL, _IOLBF, 0);
    sigemptyset(&signals);
    if (is("at_random")) {
        use_at_random();
    } else if (is("forks")) {
        ask_child();
    } else if (is("has_timers")) {
        signal(SIGALRM, first_handler);
        signal(SIGUSR2, first_handler);
        for (int i = 0; i < 2000; i++)
            raise(i % 2 ? SIGALRM : SIGUSR2);
        printf("%d\n", deliveries);
    } else if (is("alarm") || is("usr2")) {
        signal(SIGALRM, signal(SIGALRM, first_handler));
        raise(is("alarm") ? SIGALRM : SIGUSR2);
    } else if (is("handles_once")) {
        sysv_signal(SIGXCPU, first_handler);
        raise(SIGXCPU);
        raise(SIGXCPU);
    } else if (is("suspends")) {
        sigset(SIGTERM, SIG_HOLD);
        raise(SIGTERM);
        sigsuspend(&signals);
    } else if (is("jumps")) {
        signal(SIGINT, jump_back);
        if (setjmp(recovery) == 0)
            raise(SIGINT);
    } else if (is("thread_exits")) {
        main_thread = pthread_self();
        pthread_create(&(pthread_t){0}, NULL, exit_later, &main_thread);
        pthread_exit(NULL);
    } else {
        test_stacks();
    }
    afterwards();
}
// NOLINTEND(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp)
