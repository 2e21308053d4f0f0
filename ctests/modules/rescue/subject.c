/* Meets its end in the way that its argument names. It makes the file "ready" once it may be
 * killed. */
#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier)
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gptl.h"

#define CHECK(condition) \
    ((condition) ? (void)0 : _exit(100 + fprintf(stderr, "line %d\n", __LINE__)))

static const char *scene;
static sem_t has_started;
static volatile sig_atomic_t was_signalled;
static sigjmp_buf recovery;
static struct sigaction earlier;

static int is(const char *name)
{
    return strcmp(scene, name) == 0;
}

static void say_ready(void)
{
    close(open("ready", O_WRONLY | O_CREAT, 0600));
}

static void await(const char *file)
{
    while (access(file, F_OK) != 0)
        usleep(2000);
}

static void add_paths(int count)
{
    char name[32];
    for (int i = 0; i < count; i++) {
        snprintf(name, sizeof name, "path_%d", i);
        CHECK(GPTLstart(name) == 0 && GPTLstop(name) == 0);
    }
}

static int overflow(int depth) // NOLINT(misc-no-recursion)
{
    volatile char frame[512] = {(char)depth};
    return depth < 0 ? 0 : overflow(depth + 1) + frame[0];
}

static void *worker(void *unused)
{
    GPTLstart("worker");
    sem_post(&has_started);
    if (is("worker_overflow")) {
        await("ready");
        overflow(0);
    }
    await("go");
    GPTLstop("worker");
    return unused;
}

/* The trees never stop growing, and threads come and go. */
static void *churn(void *seed)
{
    static unsigned serial;
    char name[32];
    for (int i = 0; !seed || i < 2000; i++) {
        const unsigned number = __atomic_fetch_add(&serial, 1, __ATOMIC_RELAXED);
        snprintf(name, sizeof name, "r%u", i % 64 ? number % 50 : number / 64 % 2000);
        GPTLstart("outer");
        GPTLstart(name);
        GPTLstop(name);
        GPTLstop("outer");
    }
    return seed;
}

static void on_signal(int number)
{
    was_signalled++;
    if (is("handler_jumps") || is("faults_on_purpose"))
        siglongjmp(recovery, 1);
    if (is("handler_exits"))
        exit(9); // NOLINT(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp): programs do.
    if (is("handler_raises")) {
        signal(number, SIG_DFL);
        raise(number);
    }
    if (is("late_handler_chains") && earlier.sa_handler != SIG_DFL)
        earlier.sa_sigaction(number, NULL, NULL);
}

static void handle(int number)
{
    sigaction(number, &(struct sigaction){.sa_handler = on_signal}, &earlier);
}

static void fork_and_check(void)
{
    for (int i = 0; i < 20; i++) {
        const pid_t child = fork();
        if (child == 0) {
            int count = 0;
            GPTLstartstop_val("child", 1);
            CHECK(GPTLstop("inner") == 0 && GPTLget_count("inner", -1, &count) == 0 &&
                  count == i + 1);
            CHECK(GPTLpr_profile("child.json") == 0);
            if (i % 2)
                raise(SIGTERM);
            exit(0);
        }
        CHECK(GPTLstop("inner") == 0 && GPTLstart("inner") == 0);
        int status = 0;
        waitpid(child, &status, 0);
        CHECK(i % 2 ? WIFSIGNALED(status) : status == 0);
    }
}

int main(int argc, char **argv)
{
    static volatile int faults;
    static int *volatile nowhere;
    pthread_t thread;
    scene = argv[1];
    sem_init(&has_started, 0, 0);
    if (strncmp(scene, "handler", 7) == 0 || is("faults_on_purpose"))
        handle(is("faults_on_purpose") ? SIGSEGV : SIGTERM);
    if (is("second_run")) {
        GPTLinitialize();
        GPTLstartstop_val("first_run", 3);
        GPTLfinalize();
    }
    GPTLinitialize();
    GPTLset_fact("scene", scene);
    GPTLstart("main");
    GPTLstartstop_val("done", 2);
    if (strncmp(scene, "late_handler", 12) == 0)
        handle(SIGTERM);
    GPTLstart("inner");
    add_paths(is("late_handler_chains") ? 8 : 0);
    if (is("late_handler_restored")) {
        add_paths(8);
        sigaction(SIGTERM, &earlier, NULL);
    }
    pthread_create(&thread, NULL, worker, NULL);
    sem_wait(&has_started);

    if (is("dispositions")) {
        sigaction(SIGTERM, NULL, &earlier);
        puts(earlier.sa_handler == SIG_DFL ? "default" : "handled");
    }
    if (is("moves"))
        CHECK(mkdir("elsewhere", 0700) == 0 && chdir("elsewhere") == 0);
    if (is("closes_files")) {
        for (int file = 3; file < 64; file++)
            close(file);
        for (int file = 3; file < 64; file++)
            open("own", O_RDWR | O_CREAT, 0600);
    }
    add_paths(is("grows") || is("closes_files") ? 20000 : 0);
    for (int i = 0; i < 2 && (is("churn") || is("forks")); i++)
        pthread_create(&(pthread_t){0}, NULL, churn, NULL);
    if (is("forks"))
        fork_and_check();
    if (is("crash") || is("second_run"))
        *nowhere = 1; // NOLINT(clang-analyzer-core.NullDereference)
    if (is("abort"))
        abort();
    if (is("overflow"))
        overflow(0);
    if (sigsetjmp(recovery, 1) == 0)
        say_ready();
    if (is("faults_on_purpose") && ++faults <= 2000)
        *nowhere = 1; // NOLINT(clang-analyzer-core.NullDereference)
    if (is("main_thread_exits"))
        pthread_exit(NULL);
    while (is("churn")) {
        pthread_t brief;
        pthread_create(&brief, NULL, churn, &brief);
        pthread_join(brief, NULL);
    }
    pthread_join(thread, NULL);
    GPTLstop("inner");
    GPTLstop("main");
    printf("signalled %d\n", was_signalled);
    return GPTLpr_profile("timing.json");
}
