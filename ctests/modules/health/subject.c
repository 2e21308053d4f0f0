/* A program with the habit that its argument names. With WITH_MPI its ranks meet after each step,
 * and only rank 1 has a habit that concerns files. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#ifdef WITH_MPI
#include <mpi.h>
#endif

#include "gptl.h"

enum { STEPS = 4, THREADS = 4, STEP_MS = 100, BLOCK = 1 << 20 };

static int rank = 1;

static double ms_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void *compute(void *unused)
{
    for (const double end = ms_on(CLOCK_THREAD_CPUTIME_ID) + 30;
         ms_on(CLOCK_THREAD_CPUTIME_ID) < end;)
        for (volatile int i = 0; i < 10000; i++)
            continue;
    return unused;
}

/* The threads never call the library, and exit before the report. */
static void compute_on_threads(void)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, compute, NULL);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void *unlock_later(void *file)
{
    usleep(2 * STEP_MS * 1000);
    close(*(int *)file);
    return NULL;
}

/* A lock stands in for a slow disk, since it blocks as long on any file system. */
static void wait_for_file(void)
{
    int holder = open("locked", O_WRONLY | O_CREAT, 0600);
    const int waiter = open("locked", O_WRONLY);
    struct flock lock = {.l_type = F_WRLCK};
    pthread_t thread;
    fcntl(holder, F_OFD_SETLK, &lock);
    pthread_create(&thread, NULL, unlock_later, &holder);
    GPTLstart("output");
    fcntl(waiter, F_OFD_SETLKW, &lock);
    GPTLstop("output");
    pthread_join(thread, NULL);
    close(waiter);
}

static void write_block(void)
{
    static char block[BLOCK];
    const int file = open("data", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    if (write(file, block, sizeof block) != sizeof block)
        abort();
    close(file);
}

/* Leaves the address space within a few percent of its limit. */
static void fill_addresses(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    for (size_t size = limit.rlim_cur; size > 0; size -= limit.rlim_cur / 64) {
        void *pages = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages != MAP_FAILED) {
            munmap(pages, size);
            return;
        }
    }
}

static void take_step(const char *habit, int step)
{
    if (strcmp(habit, "compute") == 0)
        compute(NULL);
    if (strcmp(habit, "threads") == 0 || strcmp(habit, "killed") == 0)
        compute_on_threads();
    if (strcmp(habit, "sleep") == 0)
        usleep(STEP_MS * 1000);
    if (strcmp(habit, "pipe") == 0)
        getchar();
    if (strcmp(habit, "blocked") == 0 && rank == 1)
        wait_for_file();
    if (strcmp(habit, "write") == 0 && step == 1)
        write_block();
    if (strcmp(habit, "addresses") == 0)
        fill_addresses();
    if (strcmp(habit, "reset") == 0 && step == 2) {
        write_block();
        GPTLreset();
    }
}

int main(int argc, char **argv)
{
    (void)argc;
#ifdef WITH_MPI
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#endif
    GPTLinitialize();
    for (int step = 1; step <= STEPS; step++) {
        GPTLstart("step");
        take_step(argv[1], step);
#ifdef WITH_MPI
        MPI_Barrier(MPI_COMM_WORLD);
#endif
        GPTLstop("step");
        GPTLstep();
    }
    if (strcmp(argv[1], "killed") == 0)
        raise(SIGTERM);
    if (argv[2])
        GPTLpr_profile(argv[2]);
    GPTLfinalize();
#ifdef WITH_MPI
    MPI_Finalize();
#endif
    return 0;
}
