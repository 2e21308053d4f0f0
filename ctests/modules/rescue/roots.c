/* Starts MPI in a function that returns, and finalises it in a destructor if it is given an
 * argument. With -DLIBRARY this is all but main. */
#include <mpi.h>

void begin(int *argc, char ***argv);
void conclude(void);

#ifdef LIBRARY

#include <gptl.h>

static int ends_late;

void begin(int *argc, char ***argv)
{
    MPI_Init(argc, argv);
    GPTLsetoption(GPTLsync_mpi, 1);
    GPTLinitialize();
    ends_late = *argc > 1;
}

static void finalise(void)
{
    MPI_Bcast(&ends_late, 1, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Finalize();
}

void conclude(void)
{
    if (!ends_late)
        finalise();
}

__attribute__((destructor, no_instrument_function)) static void unload(void)
{
    if (ends_late)
        finalise();
}

#else

int main(int argc, char **argv)
{
    begin(&argc, &argv);
    conclude();
}

#endif
