/* The table of requests, and the rules for persistent ones. */
#include "modules/mpi/wrappers/requests.h"

#include <sys/mman.h>

enum { LEVELS = 6, BITS_PER_LEVEL = 3 };

struct bucket stint_first_level[1 << FIRST_LEVEL_BITS];
static struct bucket *levels[LEVELS] = {stint_first_level};

static struct bucket *add_level(int level, int bits)
{
    const size_t bytes = sizeof(struct bucket) << bits;
    struct bucket *mine =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct bucket *theirs = NULL;
    if (mine == MAP_FAILED)
        return NULL;
    if (__atomic_compare_exchange_n(&levels[level], &theirs, mine, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return mine;
    munmap(mine, bytes);
    return theirs;
}

struct pending *stint_pending_search(uint64_t key, bool may_add)
{
    for (int level = 0; level < LEVELS; level++) {
        const int bits = FIRST_LEVEL_BITS + level * BITS_PER_LEVEL;
        struct bucket *buckets = ACQUIRE(levels[level]);
        if (!buckets && may_add)
            buckets = add_level(level, bits);
        if (!buckets)
            return NULL;
        struct bucket *bucket = &buckets[stint_bucket_index(key, bits)];
        for (int i = 0; i < KEYS_PER_BUCKET; i++) {
            uint64_t held = LOAD(bucket->keys[i]);
            if (!held && !may_add)
                return NULL;
            if (!held && __atomic_compare_exchange_n(&bucket->keys[i], &held, key, false,
                                                     __ATOMIC_RELAXED, __ATOMIC_RELAXED))
                held = key;
            if (held == key)
                return &bucket->records[i].pending;
        }
    }
    return NULL;
}

MPI_Request stint_shared_requests[DIRECTIONS];
bool stint_has_cancelled;

void stint_find_shared_requests(void)
{
    enum { TWICE = 2 };
    MPI_Request made[DIRECTIONS][TWICE];
    for (int i = 0; i < TWICE; i++) {
        PMPI_Isend(NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, MPI_COMM_SELF, &made[SENT][i]);
        PMPI_Irecv(NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, MPI_COMM_SELF, &made[RECEIVED][i]);
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        MPI_Request *pair = made[direction];
        stint_shared_requests[direction] = pair[0] == pair[1] ? pair[0] : MPI_REQUEST_NULL;
        for (int i = 0; i < TWICE; i++)
            PMPI_Wait(&pair[i], MPI_STATUS_IGNORE);
    }
}

static void prepare(struct array request, enum pending_kind kind, uint64_t bytes, int peer,
                    struct envelope envelope, MPI_Comm comm)
{
    struct pending *pending = stint_follow(request, kind, bytes, peer, envelope);
    if (pending) {
        pending->traffic = NULL;
        pending->is_persistent = true;
        pending->comm = comm;
    }
}

void stint_prepare_send(struct traffic *unused, MPI_Count count, MPI_Datatype type, int dest,
                        int tag, MPI_Comm comm, struct array request)
{
    (void)unused;
    if (dest != MPI_PROC_NULL)
        prepare(request, PENDING_SEND, stint_bytes(count, type), stint_peer(comm, dest),
                stint_envelope(ENVELOPE_TO, dest, tag, comm), comm);
}

void stint_prepare_receive(struct traffic *unused, int source, int tag, MPI_Comm comm,
                           struct array request)
{
    (void)unused;
    if (source != MPI_PROC_NULL)
        prepare(request, PENDING_RECEIVE, 0, NO_PEER,
                stint_envelope(ENVELOPE_FROM, source, tag, comm), comm);
}

static enum fixed_flow flow_of(const struct traffic *plan, enum direction direction)
{
    const struct flow *flow = &plan->by_owner[direction];
    if (!flow->messages[stint_size_class(flow->bytes)])
        return FLOW_NONE;
    return plan->device_bytes[direction] ? FLOW_ON_DEVICE : FLOW_ON_HOST;
}

void stint_prepare_fixed(const struct traffic *plan, struct array request)
{
    struct pending *pending =
        stint_follow(request, PENDING_FIXED, 0, NO_PEER, (struct envelope){0});
    if (pending)
        *pending = (struct pending){.kind = PENDING_FIXED,
                                    .is_persistent = true,
                                    .bytes = plan->by_owner[SENT].bytes,
                                    .fixed_received = plan->by_owner[RECEIVED].bytes,
                                    .fixed_flows = {[SENT] = (uint8_t)flow_of(plan, SENT),
                                                    [RECEIVED] = (uint8_t)flow_of(plan, RECEIVED)}};
}

static void start_fixed(struct traffic *traffic, const struct pending *pending)
{
    for (enum direction direction = 0; direction < DIRECTIONS; direction++) {
        const uint64_t bytes = direction == SENT ? pending->bytes : pending->fixed_received;
        if (pending->fixed_flows[direction] != FLOW_NONE)
            stint_traffic_add(traffic, direction, bytes);
        if (pending->fixed_flows[direction] == FLOW_ON_DEVICE)
            stint_traffic_on_device(traffic, direction, bytes);
    }
}

void stint_start_persistent(struct traffic *traffic, int count, struct array requests)
{
    for (int i = 0; i < count; i++) {
        struct pending *pending = stint_pending(stint_request_at(requests, i), false);
        if (!pending || !pending->is_persistent)
            continue;
        if (pending->kind == PENDING_FIXED) {
            start_fixed(traffic, pending);
            continue;
        }
        if (pending->kind == PENDING_SEND)
            stint_count_send(traffic, pending->bytes, pending->peer);
        if (pending->is_on_device)
            stint_traffic_on_device(traffic, SENT, pending->bytes);
        stint_set_under_way(pending, traffic);
    }
}

void stint_forget(struct array request)
{
    struct pending *pending =
        request.start ? stint_pending(stint_request_at(request, 0), false) : NULL;
    if (pending)
        *pending = (struct pending){0};
}
