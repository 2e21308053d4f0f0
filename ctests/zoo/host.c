/* The zoo's program: argv[1] names its habit, and argv[2] how it ends. It calls the library only if
 * that is there, so the same code is the bare run. What it can observe, it prints after "host:". */
#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <gptl.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma weak GPTLinitialize
#pragma weak GPTLpr_profile
#pragma weak GPTLstart
#pragma weak GPTLstop

#ifdef WITH_MPI
#include <gptlmpi.h>
#pragma weak GPTLpr_summary_profile
#endif

enum { STEPS = 6, WORKERS = 2, OWN_STATUS = 3, NO_SUCH_RANK = 99 };

static const char *habit, *ending;
static int rank;
static jmp_buf back;
static volatile sig_atomic_t alarms;

static int is(const char *one, const char *other)
{
    return strcmp(one, other) == 0;
}

long kernel(long value);
__attribute__((noinline)) long kernel(long value)
{
    return value * 31 % 1009;
}

static void *work(void *value)
{
    errno = EDOM;
    if (GPTLstart)
        GPTLstart("work");
    *(long *)value = kernel(*(long *)value) + (errno != EDOM);
    if (GPTLstop)
        GPTLstop("work");
    return NULL;
}

static void work_on_threads(long *value)
{
    pthread_t workers[WORKERS];
    long values[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        values[i] = *value + i;
        pthread_create(&workers[i], NULL, work, &values[i]);
    }
    for (int i = 0; i < WORKERS; i++) {
        pthread_join(workers[i], NULL);
        *value += values[i];
    }
}

#ifdef _OPENMP
/* One member does its part itself, and the other leaves it to a task. The function has no hooks, so
 * that all work has one path. */
__attribute__((no_instrument_function)) static void work_in_team(long *value)
{
    long values[WORKERS];
#pragma omp parallel for num_threads(WORKERS)
    for (int i = 0; i < WORKERS; i++) {
        values[i] = *value + i;
#pragma omp task if (i == 0) shared(values)
        work(&values[i]);
    }
    *value += values[0] + values[1];
}
#endif

static void start_children(long *value)
{
    int status = 0;
    fflush(stdout);
    if (fork() == 0) {
        work(value);
        exit((int)(*value % 100));
    }
    wait(&status);
    *value +=
        WEXITSTATUS(status) + system("exit 2"); // NOLINT(cert-env33-c): a habit of real hosts.
}

static void step(long *value)
{
    if (GPTLstart)
        GPTLstart("step");
    work(value);
    if (is(habit, "threads"))
        work_on_threads(value);
#ifdef _OPENMP
    if (is(habit, "team"))
        work_in_team(value);
#endif
    if (is(habit, "children"))
        start_children(value);
    if (is(habit, "plugins"))
        dlclose(dlopen("libresolv.so.2", RTLD_NOW));
    for (const int seen = alarms; is(habit, "alarms") && alarms == seen;)
        usleep(100);
    usleep(4000); /* The run must last long enough for a snapshot. */
#ifdef WITH_MPI
    MPI_Allreduce(MPI_IN_PLACE, value, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
#endif
    if (GPTLstop)
        GPTLstop("step");
}

static void count_alarm(int number)
{
    (void)number;
    alarms++;
}

static void jump_back(int number)
{
    longjmp(back, number); // NOLINT(bugprone-signal-handler,cert-sig30-c): a habit of real hosts.
}

static void take_up_habit(void)
{
    if (is(habit, "alarms")) {
        signal(SIGVTALRM, SIG_IGN);
        signal(SIGALRM, count_alarm);
        setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
    } else if (is(habit, "traps")) {
        feenableexcept(FE_ALL_EXCEPT);
    } else if (is(habit, "daemon")) {
        close(STDERR_FILENO);
        printf("host: its file is %d\n", open("data", O_WRONLY | O_CREAT | O_TRUNC, 0600));
    } else if (is(habit, "wanderer")) {
        printf("host: it moves: %d\n", chdir("/"));
        clearenv();
    }
}

static void show_surroundings(void)
{
    const int signals[] = {SIGTERM, SIGINT, SIGUSR2, SIGXCPU, SIGABRT};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction action;
        sigaction(signals[i], NULL, &action);
        printf("host: signal %d is default: %d\n", signals[i], action.sa_handler == SIG_DFL);
    }
    printf("host: it traps %d\n", fegetexcept());
}

static void *exit_here(void *unused)
{
    exit(OWN_STATUS);
    return unused;
}

/* These two return if the ending is not one of theirs. */
static void end_badly(void)
{
    if (is(ending, "term") || is(ending, "limit"))
        kill(getpid(), is(ending, "term") ? SIGTERM : SIGUSR2);
    else if (is(ending, "crash"))
        raise(SIGSEGV);
    else if (is(ending, "abort"))
        abort();
#ifdef WITH_MPI
    else if (is(ending, "mpi_abort"))
        MPI_Abort(MPI_COMM_WORLD, OWN_STATUS);
    else if (is(ending, "mpi_error"))
        MPI_Send(&rank, 1, MPI_INT, NO_SUCH_RANK, 0, MPI_COMM_WORLD);
#endif
    else
        return;
    for (;;)
        pause();
}

static void end_well(void)
{
    pthread_t other;
    if (is(ending, "exit"))
        exit(OWN_STATUS);
    if (is(ending, "pthread_exit"))
        pthread_exit(NULL);
    if (is(ending, "exit_in_thread") && pthread_create(&other, NULL, exit_here, NULL) == 0)
        pthread_join(other, NULL);
}

int main(int argc, char **argv)
{
    /* Where the library was not asked to report by itself, the program does. */
    const char *own_report = argc > 3 ? argv[3] : NULL;
    static long value = 7;
    habit = argv[1];
    ending = argv[2];
#ifdef WITH_MPI
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#endif
    if (rank > 0)
        stdout = fopen("/dev/null", "w");
    if (GPTLinitialize)
        GPTLinitialize();
    take_up_habit();
    if (is(ending, "jump") && signal(SIGINT, jump_back) != SIG_ERR && !setjmp(back))
        raise(SIGINT);
    for (int i = 0; i < STEPS; i++)
        step(&value);
    show_surroundings();
    printf("host: the result is %ld\n", value);
    fflush(stdout);
#ifdef WITH_MPI
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0)
        end_badly();
    MPI_Barrier(MPI_COMM_WORLD);
    if (own_report)
        GPTLpr_summary_profile(MPI_COMM_WORLD, own_report);
    MPI_Finalize();
#else
#ifdef _OPENMP
#pragma omp parallel num_threads(WORKERS)
#pragma omp single
#endif
    end_badly();
    if (own_report)
        GPTLpr_profile(own_report);
#endif
    end_well();
    return 0;
}
