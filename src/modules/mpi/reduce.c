/* Merges the ranks' profiles along a binomial tree. Whatever goes wrong on a rank, it sends and
 * receives the same messages, so no other rank hangs. */
#include "modules/mpi/job.h"

#include <stdlib.h>

#include "modules/mpi/world.h"
#include "profile/merge.h"
#include "profile/pack.h"

/* Pieces keep counts within an int, and let a rank without memory drain what it is sent. */
enum { PIECE_BYTES = 256 * 1024, TAG = 0 };

static size_t piece_size(uint64_t size, uint64_t done)
{
    return stint_min(size - done, PIECE_BYTES);
}

static void send_profile(stint_comm comm, int to, const struct profile *profile)
{
    const struct packet packet = stint_profile_pack(profile);
    const uint64_t size = packet.size;
    stint_mpi()->send(comm, to, TAG, &size, sizeof size);
    for (uint64_t done = 0; done < size; done += PIECE_BYTES)
        stint_mpi()->send(comm, to, TAG, packet.bytes + done, piece_size(size, done));
    free(packet.bytes);
}

static void receive_and_merge(stint_comm comm, int from, struct profile *profile)
{
    static unsigned char drain[PIECE_BYTES];
    uint64_t size = 0;
    if (!stint_mpi()->receive(comm, from, TAG, &size, sizeof size) || size == 0)
        return;
    const struct packet packet = {malloc(size), size};
    bool is_whole = packet.bytes != NULL;
    for (uint64_t done = 0; done < size; done += PIECE_BYTES)
        is_whole &= stint_mpi()->receive(
            comm, from, TAG, packet.bytes ? packet.bytes + done : drain, piece_size(size, done));
    struct profile theirs = {0};
    is_whole = is_whole && stint_profile_unpack(packet, &theirs);
    free(packet.bytes);
    if (is_whole)
        stint_profile_merge(profile, &theirs);
    stint_profile_free(&theirs);
}

void stint_reduce(stint_comm comm, int rank, int size, struct profile *profile)
{
    for (int64_t distance = 1; distance < size; distance *= 2) {
        if (rank & distance) {
            send_profile(comm, (int)(rank - distance), profile);
            return;
        }
        if (rank + distance < size)
            receive_and_merge(comm, (int)(rank + distance), profile);
    }
    profile->total[TOTAL_MISSING_RANKS] = (uint64_t)size - profile->total[TOTAL_RANKS];
}
