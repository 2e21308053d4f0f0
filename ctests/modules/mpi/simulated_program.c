/* Run by simulated.sh under SimGrid, with the linker's --wrap around the library's messages and
 * allocations. Rank 0 prints how many ranks it heard from, and the most heap that it held. */
#include <gptl.h>
#include <gptlmpi.h>
#include <malloc.h>
#include <stdio.h>

enum { REGIONS = 1000 };

static int senders, last_sender = -1;
static long held, most_held;

#define WRAPPER(type, name, parameters) \
    type real_##name parameters __asm__("__real_" #name); \
    type wrap_##name parameters __asm__("__wrap_" #name); \
    type wrap_##name parameters

static void *hold(void *block)
{
    held += (long)malloc_usable_size(block);
    most_held = held > most_held ? held : most_held;
    return block;
}

WRAPPER(void *, malloc, (size_t size))
{
    return hold(real_malloc(size));
}

WRAPPER(void *, calloc, (size_t count, size_t size))
{
    return hold(real_calloc(count, size));
}

WRAPPER(void *, realloc, (void *block, size_t size))
{
    held -= (long)malloc_usable_size(block);
    return hold(real_realloc(block, size));
}

WRAPPER(void, free, (void *block))
{
    held -= (long)malloc_usable_size(block);
    real_free(block);
}

WRAPPER(int, PMPI_Recv,
        (void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
         MPI_Status *status))
{
    senders += source != last_sender;
    last_sender = source;
    return real_PMPI_Recv(buffer, count, type, source, tag, comm, status);
}

int main(int argc, char **argv)
{
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    GPTLinitialize();
    /* Region i takes rank r (r + i) seconds. */
    for (int i = 0; i < REGIONS; i++) {
        char name[32];
        snprintf(name, sizeof name, "region_%d", i);
        GPTLstartstop_val(name, rank + i);
    }
    const int result = GPTLpr_summary(MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d %ld\n", senders, most_held);
    GPTLfinalize();
    MPI_Finalize();
    return result;
}
