/* The linker's --wrap puts these around a simulated rank's library. Four ranks share a host, and
 * rank 0 prints how many others it has heard from. */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/utsname.h>

enum { MOST_RANKS = 8192 };

static int rank;
static bool has_heard[MOST_RANKS];

int real_receive(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
                 MPI_Status *status) __asm__("__real_PMPI_Recv");
int real_finalize(void) __asm__("__real_PMPI_Finalize");
int receive(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
            MPI_Status *status) __asm__("__wrap_PMPI_Recv");
int finalize(void) __asm__("__wrap_PMPI_Finalize");
int describe_host(struct utsname *host) __asm__("__wrap_uname");

int describe_host(struct utsname *host)
{
    int is_running = 0;
    PMPI_Initialized(&is_running);
    if (is_running)
        PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    *host = (struct utsname){0};
    snprintf(host->nodename, sizeof host->nodename, "node%d", rank / 4);
    return 0;
}

int receive(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
            MPI_Status *status)
{
    has_heard[source] = true;
    return real_receive(buffer, count, type, source, tag, comm, status);
}

int finalize(void)
{
    int senders = 0;
    for (int i = 0; i < MOST_RANKS; i++)
        senders += has_heard[i];
    if (rank == 0)
        printf("%d\n", senders);
    return real_finalize();
}
