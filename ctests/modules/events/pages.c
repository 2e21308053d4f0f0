/* Touches known numbers of fresh pages, on two threads and perhaps on several ranks, and in a
 * forked child. */
#include <pthread.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "gptl.h"
#ifdef WITH_MPI
#include "gptlmpi.h"
#endif
#ifdef WITH_SDE
#include "defined.h"
#endif

static int rank;

static void touch(const char *region, long pages)
{
    const long page = sysconf(_SC_PAGESIZE);
    volatile char *memory = mmap(NULL, (size_t)(pages * page), PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise((void *)memory, (size_t)(pages * page), MADV_NOHUGEPAGE);
    GPTLstart(region);
    for (long i = 0; i < pages; i++)
        memory[i * page] = 1;
#ifdef WITH_SDE
    counter[0] += pages;
#endif
    GPTLstop(region);
}

/* The first call of a path touches pages of its own, and of the code. */
static void *work(void *is_second)
{
    touch("warm_up", 1);
    touch("touch", (is_second ? 3000 : 1000) + 100 * rank);
    return NULL;
}

static void *spin(void *unused)
{
    struct timespec used = {0, 0};
    GPTLstart("spin");
    for (long began = -1; used.tv_nsec + 1000000000 * used.tv_sec - began < 50000000;) {
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
        began = began < 0 ? used.tv_nsec + 1000000000 * used.tv_sec : began;
    }
    GPTLstop("spin");
    return unused;
}

int main(void)
{
    pthread_t thread;
#ifdef WITH_SDE
    define_counters();
#endif
#ifdef WITH_MPI
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#endif
    GPTLinitialize();
#ifndef WITH_MPI
    touch("warm_up", 1);
    if (fork() == 0)
        _exit(GPTLfinalize()); /* Which must not stop the parent's counters. */
    wait(NULL);
#endif
    work(NULL);
    if (pthread_create(&thread, NULL, work, &rank) || pthread_join(thread, NULL))
        return 1;
    GPTLstart("wait");
    if (pthread_create(&thread, NULL, spin, NULL) || pthread_join(thread, NULL))
        return 1;
    GPTLstop("wait");
    GPTLpr(rank);
#ifdef WITH_MPI
    return GPTLpr_summary(MPI_COMM_WORLD) + GPTLfinalize() + MPI_Finalize();
#else
    return GPTLpr_profile("timing.json") + GPTLfinalize();
#endif
}
