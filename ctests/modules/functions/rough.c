/* Programs that are hard on function hooks. Each ends by calling `after`, which must land under
 * main. usage: rough SCENE */
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "gptl.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#define APART __attribute__((noinline))
// NOLINTBEGIN(misc-no-recursion,bugprone-signal-handler,cert-msc54-cpp,cert-sig30-c)

static sigjmp_buf landing;
static volatile long sink, handled;

APART void tick(void)
{
    sink++;
}

/* Its frame is larger than any that a jump leaves behind. */
APART void after(void)
{
    volatile char room[2000];
    room[0] = 1;
    sink += room[0];
}

APART void leave(char how)
{
    if (how == 'j')
        siglongjmp(landing, 1);
    if (how == 'e')
        exit(0);
    pthread_exit(NULL);
}

APART void deep(int depth, char how)
{
    if (depth > 1)
        deep(depth - 1, how);
    else if (how)
        leave(how);
    sink++;
}

APART void *thread_main(void *unused)
{
    deep(3, 't');
    return unused;
}

__attribute__((constructor)) void before_main(void)
{
    tick();
}

__attribute__((destructor)) void after_main(void)
{
    tick();
}

APART void handler(int number)
{
    handled++;
    tick();
    if (number == SIGUSR1 || (number == SIGVTALRM && handled % 2))
        siglongjmp(landing, 1);
}

/* A grammar of 12 rules that each call any other. */
static long budget;
static unsigned long state = 1;
static void parse_any(int depth);
#define RULE(n) \
    APART void rule##n(int depth) \
    { \
        parse_any(depth + 1); \
        parse_any(depth + 1); \
    }
RULE(0)
RULE(1)
RULE(2)
RULE(3)
RULE(4)
RULE(5)
RULE(6)
RULE(7)
RULE(8)
RULE(9)
RULE(10)
RULE(11)

__attribute__((no_instrument_function)) static void parse_any(int depth)
{
    static void (*const rules[])(int) = {rule0, rule1, rule2, rule3, rule4,  rule5,
                                         rule6, rule7, rule8, rule9, rule10, rule11};
    state = state * 6364136223846793005U + 1442695040888963407U;
    if (depth < 14 && budget > 0) {
        budget--;
        rules[(state >> 33) % 12](depth);
    }
}

static ucontext_t main_context, fibre_context;

APART void fibre(void)
{
    for (;;) {
        tick();
        swapcontext(&fibre_context, &main_context);
    }
}

APART void resume_fibre(void)
{
    swapcontext(&main_context, &fibre_context);
}

__attribute__((no_instrument_function)) static void interrupt_often(int number, int timer,
                                                                    long microseconds)
{
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    sigaction(number,
              &(struct sigaction){.sa_handler = handler,
                                  .sa_flags = timer == ITIMER_REAL ? SA_ONSTACK : 0},
              NULL);
    setitimer(timer, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

#define SCENE(name) (strcmp(argv[argc - 1], name) == 0)

int main(int argc, char **argv)
{
    static volatile long rounds;
    if (SCENE("longjmp")) {
        for (; rounds < 1000; rounds++) {
            if (!sigsetjmp(landing, 0))
                deep(5, 'j');
            if (rounds % 2)
                after();
        }
    } else if (SCENE("exit")) {
        deep(3, 'e');
    } else if (SCENE("pthread_exit")) {
        for (pthread_t thread; rounds < 50; rounds++)
            if (pthread_create(&thread, NULL, thread_main, NULL) || pthread_join(thread, NULL))
                return 1;
    } else if (SCENE("recursion")) {
        deep(100000, 0);
    } else if (SCENE("signals")) {
        /* They fall within hooks, within regions' starts and stops, and within reports. */
        GPTLinitialize();
        interrupt_often(SIGALRM, ITIMER_REAL, 50);
        for (char name[32]; handled < 3000; rounds++) {
            snprintf(name, sizeof name, "r%ld", rounds % 3000);
            GPTLstart(name);
            deep(2, 0);
            GPTLstop(name);
            if (rounds % 20000 == 0)
                GPTLpr_profile("/dev/null");
        }
        interrupt_often(SIGALRM, ITIMER_REAL, 0);
        printf("%ld\n", 2 * rounds);
        after();
        return GPTLpr_profile("timing.json") + GPTLnum_errors() + GPTLnum_warn();
    } else if (SCENE("jump_from_signal")) {
        interrupt_often(SIGVTALRM, ITIMER_VIRTUAL, 1000);
        sigsetjmp(landing, 1);
        while (handled < 100)
            deep(1, 0);
        interrupt_often(SIGVTALRM, ITIMER_VIRTUAL, 0);
    } else if (SCENE("parser")) {
        for (budget = 6000000; budget > 0;)
            parse_any(0);
        float size = 0, resident = 0;
        GPTLget_procsiz(&size, &resident);
        printf("%.0f\n", resident);
    } else if (SCENE("fibres")) {
        static char stack[1 << 16];
        getcontext(&fibre_context);
        fibre_context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
        makecontext(&fibre_context, fibre, 0);
        for (; rounds < 100; rounds++)
            resume_fibre();
    } else if (SCENE("fork")) {
        if (fork() == 0)
            deep(1, 'e');
        if (wait(NULL) < 0 || access("timing.json", F_OK) == 0)
            return 1;
    } else if (SCENE("own_run")) {
        tick();
        if (GPTLsetoption(GPTLoverhead, 0) || GPTLinitialize() || GPTLstart("region"))
            return 1;
        tick();
        if (GPTLstop("region") || GPTLfinalize())
            return 1;
    }
    after();
    return 0;
}
// NOLINTEND(misc-no-recursion,bugprone-signal-handler,cert-msc54-cpp,cert-sig30-c)
