/* Small programs, each with one planted cause of slowness, or none. Beside the cause, each step has
 * an innocent region that takes longer. The argument names the program. With a second argument, no
 * region is marked. */
#include <fcntl.h>
#include <mpi.h>
#include <omp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "gptl.h"

enum { STEPS = 60, MIB = 1 << 20 };

static int rank, ranks;
static bool is_marked;

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

/* This is a macro, so that the samples fall in the function that uses it. */
#define COMPUTE(ms, factor) \
    do { \
        volatile double sum = 1; \
        for (const double end = cpu_ms() + (ms); cpu_ms() < end;) \
            for (int i = 0; i < 10000; i++) \
                sum = sum * (factor) + 1; \
    } while (0)

static void start(const char *name)
{
    if (is_marked)
        GPTLstart(name);
}

static void stop(const char *name)
{
    if (is_marked)
        GPTLstop(name);
}

__attribute__((noinline)) static void innocent(double ms)
{
    start("innocent");
    COMPUTE(ms, 0.5);
    stop("innocent");
}

__attribute__((noinline)) static void guilty(double ms)
{
    start("guilty");
    COMPUTE(ms, 0.25);
    stop("guilty");
}

static void reduce(void)
{
    double value = rank;
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static void exchange(void)
{
    double value = rank;
    MPI_Sendrecv_replace(&value, 1, MPI_DOUBLE, (rank + 1) % ranks, 0, (rank + ranks - 1) % ranks,
                         0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void balanced(int step)
{
    guilty(2);
}

static void sleeping(int step)
{
    start("guilty");
    usleep(3000);
    stop("guilty");
}

static void slow_rank(int step)
{
    guilty(rank == 1 ? 3.5 : 0.5);
}

static void moving(int step)
{
    guilty(rank == step % ranks ? 3.5 : 0.5);
}

static void halo(int step)
{
    slow_rank(step);
    exchange();
}

static void one_rank_alone(int step)
{
    if (rank == 0)
        guilty(3);
}

static void large_messages(int step)
{
    static char buffer[16 * MIB];
    start("guilty");
    MPI_Allreduce(MPI_IN_PLACE, buffer, sizeof buffer, MPI_BYTE, MPI_BXOR, MPI_COMM_WORLD);
    stop("guilty");
}

static void synchronous_output(int step)
{
    static const char block[4096];
    const int file = rank == 0 ? open("output", O_WRONLY | O_CREAT | O_DSYNC, 0600) : -1;
    start("guilty");
    for (const double end = MPI_Wtime() + 0.004; file >= 0 && MPI_Wtime() < end;)
        if (write(file, block, sizeof block) < 0)
            abort();
    stop("guilty");
    if (file >= 0)
        close(file);
}

/* The script sets the limit. Touching the pages would plant a slow first step as well. */
static void near_the_limit(int step)
{
    static void *volatile block;
    while (step == 0 && (block = malloc(16 * (size_t)MIB)))
        continue;
}

static void even_threads(int step)
{
#pragma omp parallel
    guilty(2);
}

static void uneven_threads(int step)
{
#pragma omp parallel
    guilty(omp_get_thread_num() == 0 ? 0.5 : 4);
}

static void tiny_regions(int step)
{
    for (int call = 0; call < 100000; call++) {
        start("guilty");
        stop("guilty");
    }
}

static void warm_up(int step)
{
    guilty(step == 0 ? 150 : 0.5);
}

static void spike(int step)
{
    guilty(step == 40 ? 150 : 0.5);
}

static void drift(int step)
{
    guilty(0.5 + 0.06 * step);
}

static void crash(int step)
{
    start("guilty");
    if (step == STEPS / 2 && rank == 1)
        abort();
    stop("guilty");
}

static const struct program {
    const char *name;
    void (*planted)(int step);
    void (*communicate)(void);
} programs[] = {
    {"balanced", balanced, reduce},
    {"sleeping", sleeping, reduce},
    {"slow_rank", slow_rank, reduce},
    {"moving", moving, reduce},
    {"halo", halo, reduce},
    {"no_collective", moving, exchange},
    {"one_rank_alone", one_rank_alone, reduce},
    {"large_messages", large_messages, reduce},
    {"synchronous_output", synchronous_output, reduce},
    {"near_the_limit", near_the_limit, reduce},
    {"even_threads", even_threads, reduce},
    {"uneven_threads", uneven_threads, reduce},
    {"tiny_regions", tiny_regions, reduce},
    {"warm_up", warm_up, reduce},
    {"spike", spike, reduce},
    {"drift", drift, reduce},
    {"crash", crash, reduce},
    {NULL, NULL, NULL},
};

int main(int argc, char **argv)
{
    const struct program *program = programs;
    int level = 0;
    while (argc > 1 && program->name && strcmp(program->name, argv[1]) != 0)
        program++;
    if (argc < 2 || !program->name)
        return 2;
    is_marked = argc == 2;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    for (int step = 0; step < STEPS; step++) {
#pragma omp parallel
        innocent(5);
        program->planted(step);
        program->communicate();
        if (is_marked)
            GPTLstep();
    }
    return MPI_Finalize();
}
