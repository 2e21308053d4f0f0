/* The program whose samples the tests read. argv[1] names the scene. It calls the library only if
 * that is there, and marks regions only in some scenes. */
#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <gptl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "burn.h"

#pragma weak GPTLfinalize
#pragma weak GPTLinitialize
#pragma weak GPTLpr_profile
#pragma weak GPTLstart
#pragma weak GPTLstop

static volatile int returns;
static char **arguments;

static KEPT_APART void heavy(int milliseconds)
{
    BURN(milliseconds);
}

static KEPT_APART void light(int milliseconds)
{
    BURN(milliseconds);
    returns = 1;
}

static IN_LINE void inlined(int milliseconds)
{
    BURN(milliseconds); /* The inlined line. */
}

static KEPT_APART void holder(void)
{
    inlined(100);
    returns = 2;
}

static KEPT_APART void nap(void)
{
    usleep(300000);
    returns = 3;
}

static KEPT_APART void read_zeros(void)
{
    static char zeros[1 << 20];
    const int file = open("/dev/zero", O_RDONLY);
    for (const long end = cpu_microseconds() + 150000; cpu_microseconds() < end;)
        returns = (int)read(file, zeros, sizeof zeros);
    close(file);
}

/* Its frame is larger than a sample's copy of the stack. */
static KEPT_APART void roomy(void)
{
    volatile unsigned char room[100000];
    room[0] = 1;
    __asm__ volatile("" : : "r"(room)); /* Clang would keep only the byte that is used. */
    light(60);
    returns = room[0];
}

static KEPT_APART int recur(int depth) // NOLINT(misc-no-recursion)
{
    if (depth == 0)
        heavy(60);
    else
        returns = recur(depth - 1);
    return returns;
}

static void in_region(const char *name, void (*work)(void))
{
    GPTLstart(name);
    work();
    GPTLstop(name);
}

static void regions(void)
{
    GPTLinitialize();
    for (int i = 0; i < 10; i++) {
        GPTLstart("first");
        heavy(30);
        GPTLstart("second");
        light(10);
        GPTLstop("second");
        GPTLstop("first");
    }
    in_region("inlining", holder);
    in_region("sleep", nap);
    in_region("input", read_zeros);
    in_region("deep", roomy);
    GPTLstart("recursion");
    returns = recur(50);
    GPTLstop("recursion");
}

static void plain(void)
{
    heavy(150);
    light(50);
    returns = 4;
}

static void linked(void)
{
    GPTLinitialize();
    in_region("work", plain);
    GPTLpr_profile("linked.json");
    GPTLfinalize();
    for (int tries = 0; tries < 3; tries++) {
        GPTLinitialize();
        in_region("again", holder);
        GPTLfinalize();
    }
}

static void *work_heavily(void *milliseconds)
{
    heavy(*(int *)milliseconds);
    return NULL;
}

static void *work_lightly(void *milliseconds)
{
    light(*(int *)milliseconds);
    return NULL;
}

/* None of these threads calls the library. */
static void threads(void)
{
    pthread_t one;
    pthread_t other;
    pthread_create(&one, NULL, work_heavily, &(int){300});
    pthread_create(&other, NULL, work_lightly, &(int){100});
    pthread_join(one, NULL);
    pthread_join(other, NULL);
}

static void brief_threads(void)
{
    for (int i = 0; i < 20; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, work_heavily, &(int){i % 2 ? 25 : 0});
        pthread_join(thread, NULL);
    }
}

static void plugins(void)
{
    for (char **name = arguments + 2; *name; name += 2) {
        void *library = dlopen(name[0], RTLD_NOW);
        void (*work)(void) = NULL;
        *(void **)&work = dlsym(library, name[1]);
        work();
        dlclose(library);
    }
}

static void time_in_child(pid_t child)
{
    int status = -1;
    if (child == 0) {
        /* No handler can help it, and these must not be given the addresses of a ring. */
        sigset_t all;
        sigfillset(&all);
        sigprocmask(SIG_SETMASK, &all, NULL);
        for (int i = 0; i < 2000; i++)
            (void)mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        GPTLstart("child");
        light(20);
        _exit(GPTLstop("child"));
    }
    waitpid(child, &status, 0);
    printf("the child gave %d\n", status);
}

static void forks(void)
{
    GPTLinitialize();
    GPTLstart("parent");
    heavy(50);
    time_in_child(fork());
    if (arguments[2])
        time_in_child((pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0));
    heavy(50);
    GPTLstop("parent");
}

static void closes(void)
{
    for (int file = STDERR_FILENO + 1; file < 1024; file++)
        close(file);
    printf("the first descriptor is %d\n", open("/dev/null", O_RDONLY));
    plain();
}

static void unshares(void)
{
    printf("unshare gives %d\n", unshare(CLONE_NEWUSER));
    plain();
}

static void count_signal(int number)
{
    printf("signal %s\n", number == SIGURG ? "URG" : "other"); // NOLINT(*-signal-handler,cert-*)
}

/* It sleeps briefly between bits of work, and its own handler asks for no restart. */
static void sleeps(void)
{
    long interrupted = 0;
    sigaction(SIGURG, &(struct sigaction){.sa_handler = count_signal}, NULL);
    for (int i = 0; i < 2000; i++) {
        for (volatile int turn = 0; turn < 20000; turn = turn + 1)
            continue;
        interrupted += nanosleep(&(struct timespec){0, 1000}, NULL) != 0;
    }
    raise(SIGURG);
    printf("%ld calls were interrupted\n", interrupted);
}

static void announce(void)
{
    close(open("ready", O_WRONLY | O_CREAT, 0600));
}

static KEPT_APART void spin_for_ever(void)
{
    heavy(100);
    announce();
    for (;;)
        returns = 5;
}

static KEPT_APART void wait_for_ever(void)
{
    announce();
    for (;;)
        pause(); /* The line that waits. */
}

/* An array of varying size gives it a frame pointer. */
static KEPT_APART void with_array(int size)
{
    volatile unsigned char array[size];
    array[0] = 1;
    heavy(100);
    wait_for_ever();
    returns = array[0];
}

/* It is never sampled, since the kernel does all its work, and it is not blocked either. */
static void populate_for_ever(void)
{
    const size_t bytes = (size_t)1 << 25;
    GPTLinitialize();
    GPTLstart("before");
    heavy(100);
    GPTLstop("before");
    GPTLstart("in the kernel");
    announce();
    for (;;)
        munmap(mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE,
                    -1, 0),
               bytes);
}

static KEPT_APART void fault(void)
{
    heavy(200);
    *(volatile int *)(size_t)(returns & 0) = 1; // NOLINT: the line that crashes.
}

static void *fault_in_thread(void *unused)
{
    fault();
    returns = 6;
    return unused;
}

static KEPT_APART void end_badly(const char *how)
{
    pthread_t thread;
    if (strcmp(how, "spin") == 0)
        spin_for_ever();
    else if (strcmp(how, "wait") == 0)
        with_array(100 + returns);
    else if (strcmp(how, "kernel") == 0)
        populate_for_ever();
    else if (strcmp(how, "fault") == 0)
        fault();
    else if (pthread_create(&thread, NULL, fault_in_thread, NULL) == 0)
        pthread_join(thread, NULL);
    returns = 7;
}

static void ends(void)
{
    end_badly(arguments[2]);
    returns = 8;
}

/* Runs a command where perf_event_open fails, as in many containers. */
static void forbid(void)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0)
        execvp(arguments[2], arguments + 2);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {
        {"regions", regions},     {"plain", plain},     {"linked", linked}, {"threads", threads},
        {"brief", brief_threads}, {"plugins", plugins}, {"forks", forks},   {"closes", closes},
        {"unshares", unshares},   {"sleeps", sleeps},   {"nap", nap},       {"ends", ends},
        {"forbid", forbid}};
    arguments = argv;
    for (size_t i = 0; argc > 1 && i < sizeof scenes / sizeof *scenes; i++)
        if (strcmp(argv[1], scenes[i].name) == 0)
            scenes[i].play();
    return 0;
}
