/* The muster: a roll call that finds out whether all ranks want a feature.
 *
 * Its messages are on the world, with the highest tags. A rank that does not take part could
 * receive one by MPI_ANY_TAG, so at first one token passes from the last rank down to rank 0. So a
 * failed muster leaves one stray message at most, and none unless the last rank took part. */
#include "modules/mpi/world.h"

#include <sched.h>

enum { PATIENCE_SECONDS = 10 };

static int tag_of(const struct mpi_family *mpi, enum purpose purpose)
{
    return mpi->highest_tag() - (int)purpose;
}

static void tell(const struct mpi_family *mpi, int rank, int tag, bool answer)
{
    mpi->send(mpi->world(), rank, tag, &answer, sizeof answer);
}

static bool hear(const struct mpi_family *mpi, int rank, int tag)
{
    bool answer = false;
    mpi->receive(mpi->world(), rank, tag, &answer, sizeof answer);
    return answer;
}

static bool hear_anyone_by(const struct mpi_family *mpi, int tag, double deadline)
{
    int sender = -1;
    while ((sender = mpi->next_sender(mpi->world(), tag)) < 0 && mpi->time() < deadline)
        sched_yield();
    return sender >= 0 && hear(mpi, sender, tag);
}

/* Every rank has passed the token on, but some may have given up since. So rank 0 asks them all
 * again, and a rank that answers waits for its decision however long that takes. */
static bool decide(const struct mpi_family *mpi, int tag, int size)
{
    const double deadline = mpi->time() + PATIENCE_SECONDS;
    int present = 1;
    for (int rank = 1; rank < size; rank++)
        tell(mpi, rank, tag, true);
    while (present < size && hear_anyone_by(mpi, tag, deadline))
        present++;
    for (int rank = 1; rank < size; rank++)
        tell(mpi, rank, tag, present == size);
    return present == size;
}

bool stint_muster(enum purpose purpose)
{
    const struct mpi_family *mpi = stint_mpi();
    const int tag = tag_of(mpi, purpose);
    const int rank = mpi->rank(mpi->world());
    const int size = mpi->size(mpi->world());
    const double deadline = mpi->time() + PATIENCE_SECONDS;
    if (rank < size - 1 && !hear_anyone_by(mpi, tag, deadline))
        return false;
    if (rank == 0)
        return decide(mpi, tag, size);
    tell(mpi, rank - 1, tag, true);
    if (!hear_anyone_by(mpi, tag, deadline))
        return false;
    tell(mpi, 0, tag, true);
    return hear(mpi, 0, tag);
}

void stint_muster_clear(void)
{
    const struct mpi_family *mpi = stint_mpi();
    for (int purpose = 0; purpose < PURPOSES; purpose++) {
        const int tag = tag_of(mpi, (enum purpose)purpose);
        for (int sender = 0; (sender = mpi->next_sender(mpi->world(), tag)) >= 0;)
            hear(mpi, sender, tag);
    }
}
