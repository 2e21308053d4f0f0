/* Finds out how many of an MPI call's bytes were in a GPU's memory. */
#include "modules/mpi/wrappers/rules.h"

#include "modules/mpi/traffic.h"
#include "modules/mpi/wrappers/requests.h"

static THREAD_LOCAL uint64_t bytes_before[DIRECTIONS];

void stint_device_before(const struct traffic *traffic)
{
    for (int direction = 0; traffic && direction < DIRECTIONS; direction++)
        bytes_before[direction] = traffic->by_owner[direction].bytes;
}

static bool is_on_device(const void *buffer)
{
    bool (*const ask)(const void *) = LOAD(stint_is_device_memory);
    return buffer && ask && ask(buffer);
}

void stint_device_after(struct traffic *traffic, const void *sent, const void *received,
                        struct array request)
{
    const void *buffers[DIRECTIONS] = {
        [SENT] = sent ? sent : received, [RECEIVED] = received ? received : sent};
    for (int direction = 0; traffic && direction < DIRECTIONS; direction++) {
        const uint64_t bytes = traffic->by_owner[direction].bytes - bytes_before[direction];
        if (bytes && is_on_device(buffers[direction]))
            stint_traffic_on_device(traffic, (enum direction)direction, bytes);
    }
    struct pending *pending =
        request.start ? stint_pending(stint_request_at(request, 0), false) : NULL;
    if (pending)
        pending->is_on_device = is_on_device(buffers[SENT]);
}
