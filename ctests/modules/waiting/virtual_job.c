/* Does for the virtual ranks what the MPI wrappers and modules/mpi/job.c do for real ones. */
#include "virtual_job.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "profile/merge.h"
#include "profile/pack.h"
#include "session/capture.h"
#include "session/life.h"
#include "session/module.h"

enum { PARENT = MOST_RANKS };

int rank, ranks;

static int sockets[MOST_RANKS + 1][MOST_RANKS + 1];
static uint64_t *waits; /* The ranks share these with the parent. */
static uint64_t now;
static struct profile merged;
static unsigned teams[MOST_GROUPS];
static int team_count;

static bool put_bytes(int to, const void *bytes, size_t size)
{
    return send(sockets[rank][to], bytes, size, 0) == (ssize_t)size;
}

static bool get_bytes(int from, void *bytes, size_t size)
{
    return !size || recv(sockets[rank][from], bytes, size, MSG_WAITALL) == (ssize_t)size;
}

void idle(uint64_t ns)
{
    pass(ns);
    now += ns;
}

void work(const char *region, uint64_t ns)
{
    GPTLstart(region);
    idle(ns);
    GPTLstop(region);
}

static struct mpi_function *function_named(const char *text)
{
    static struct mpi_function functions[16];
    struct mpi_function *function = functions;
    while (function->text && strcmp(function->text, text) != 0)
        function++;
    function->text = text;
    return function;
}

/* Makes a call that tells some ranks of its time, and waits for some ranks' times. */
static struct traffic *call(const char *name, unsigned told, unsigned awaited, uint64_t ns)
{
    struct mpi_function *function = function_named(name);
    struct traffic *entered = stint_call_enter(function, NO_ORIGIN);
    uint64_t latest = now;
    for (int peer = 0; peer < ranks; peer++)
        if (peer != rank && told >> peer & 1)
            put_bytes(peer, &now, sizeof now);
    for (int peer = 0; peer < ranks; peer++) {
        uint64_t theirs = 0;
        if (peer != rank && awaited >> peer & 1)
            get_bytes(peer, &theirs, sizeof theirs);
        latest = stint_max(latest, theirs);
    }
    waits[rank] += latest - now;
    idle(latest - now + ns);
    return entered ? stint_call_leave(function, entered) : NULL;
}

struct team world(void)
{
    return (struct team){(1U << ranks) - 1, WORLD_GROUP};
}

static int nth_member(unsigned members, int n)
{
    for (; n > 0; n--)
        members &= members - 1;
    return __builtin_ctz(members);
}

struct team team_of(unsigned members)
{
    struct group group = stint_group_around(__builtin_popcount(members & ((1U << rank) - 1)),
                                            __builtin_popcount(members));
    uint32_t within = 0;
    uint32_t around = 0;
    group.identity = members;
    group.parent =
        group.parent == NO_RANK_ABOVE ? NO_RANK_ABOVE : nth_member(members, group.parent);
    for (int i = 0; i < group.child_count; i++)
        group.children[i] = nth_member(members, group.children[i]);
    for (int i = 1; i <= team_count; i++) {
        within |= (uint32_t)((teams[i] & ~members) == 0) << i;
        around |= (uint32_t)((members & ~teams[i]) == 0) << i;
    }
    const int number = stint_waiting_add_group(&group, within, around);
    if (number != NO_GROUP)
        teams[team_count = number] = members;
    return (struct team){members, number};
}

void allreduce(struct team team)
{
    const struct traffic *traffic = call("MPI_Allreduce", team.members, team.members, TRANSFER_NS);
    if (team.group != NO_GROUP)
        stint_waiting_end_interval(stint_series_number(team.group, SYNCHRONISING), traffic);
}

void allreduce_after(uint64_t wait_ns)
{
    waits[rank] += wait_ns;
    stint_waiting_end_interval(stint_series_number(WORLD_GROUP, SYNCHRONISING),
                               call("MPI_Allreduce", 0, 0, wait_ns + TRANSFER_NS));
}

void broadcast(int root)
{
    stint_waiting_end_interval(stint_series_number(WORLD_GROUP, LOOSE),
                               call("MPI_Bcast", rank == root ? ~0U : 0, 1U << root, TRANSFER_NS));
}

void send_to(int peer)
{
    call("MPI_Send", 1U << peer, 0, TRANSFER_NS);
}

void receive_from(int peer)
{
    call("MPI_Recv", 0, 1U << peer, TRANSFER_NS);
}

void swap_halos(const char *function)
{
    const unsigned neighbours = 1U << (rank + 1) % ranks | 1U << (rank + ranks - 1) % ranks;
    call(function, neighbours, neighbours, TRANSFER_NS);
}

void transfer(const char *function, uint64_t ns)
{
    struct traffic *traffic = call(function, 0, 0, ns);
    if (traffic)
        stint_traffic_add(traffic, SENT, ns);
}

static _Noreturn void be_rank(void (*program)(void), void (*before_start)(void))
{
    struct process_report report;
    struct profile profile;
    alarm(300);                    /* A hang must fail the test. */
    setenv("GPTL_HEALTH", "0", 1); /* On a busy machine, real starvation would hide the waiting. */
    if (before_start)
        before_start();
    stint_life_announce_wrappers();
    stint_life_watch_job();
    TELL_MODULES(begin_job, rank, ranks);
    program();
    const bool is_timed = !stint_is_disabled();
    if (!is_timed)
        TELL_MODULES(end_job, false);
    call("MPI_Finalize", ~0U, ~0U, TRANSFER_NS);
    if (is_timed)
        TELL_MODULES(end_job, true);
    stint_session.has_job_report = true;
    stint_life_end_watch(&report);
    TELL_MODULES(confer, &(struct channel){rank, ranks, put_bytes, get_bytes}, &report.snapshot);
    stint_profile_of_report(&report, (uint32_t)rank, &profile);
    TELL_MODULES(finish_profile, &profile);
    const struct packet packet = stint_profile_pack(&profile);
    put_bytes(PARENT, &packet.size, sizeof packet.size);
    put_bytes(PARENT, packet.bytes, packet.size);
    free(packet.bytes);
    stint_profile_free(&profile);
    stint_snapshot_free(&report.snapshot);
    exit(0);
}

static void merge_profile_of(int from)
{
    struct packet packet = {NULL, 0};
    struct profile theirs = {0};
    assert_true(get_bytes(from, &packet.size, sizeof packet.size));
    packet.bytes = malloc(packet.size);
    assert_true(get_bytes(from, packet.bytes, packet.size));
    assert_true(stint_profile_unpack(packet, &theirs) && stint_profile_merge(&merged, &theirs));
    free(packet.bytes);
    stint_profile_free(&theirs);
}

/* Leaves only this process's ends open, so that a rank's death ends the others' waits. */
static void close_sockets_but(int own)
{
    for (int i = 0; i <= PARENT; i++)
        for (int k = 0; k <= PARENT && i != own; k++)
            if (i != k)
                close(sockets[i][k]);
}

const struct profile *run_job(int count, void (*program)(void), void (*before_start)(void))
{
    if (!waits)
        waits = mmap(NULL, MOST_RANKS * sizeof *waits, PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    memset(waits, 0, MOST_RANKS * sizeof *waits);
    stint_profile_free(&merged);
    ranks = count;
    for (int i = 0; i <= PARENT; i++) {
        for (int k = 0; k < i; k++) {
            int pair[2];
            OK(socketpair(AF_UNIX, SOCK_STREAM, 0, pair));
            sockets[i][k] = pair[0];
            sockets[k][i] = pair[1];
        }
    }
    fflush(NULL);
    for (rank = 0; rank < ranks; rank++) {
        if (fork() == 0) {
            close_sockets_but(rank);
            be_rank(program, before_start);
        }
    }
    rank = PARENT;
    close_sockets_but(PARENT);
    for (int from = 0; from < ranks; from++)
        merge_profile_of(from);
    for (int status = 0; wait(&status) > 0;)
        assert_int_equal(status, 0);
    for (int peer = 0; peer < PARENT; peer++)
        close(sockets[PARENT][peer]);
    return &merged;
}

uint64_t true_wait_ns(void)
{
    uint64_t sum = 0;
    for (int i = 0; i < ranks; i++)
        sum += waits[i];
    return sum;
}

const struct row *region_named(const char *name)
{
    for (uint32_t i = 0; i < merged.regions.count; i++)
        if (strcmp(stint_profile_text(&merged, merged.regions.rows[i].name), name) == 0)
            return &merged.regions.rows[i];
    return NULL;
}

uint64_t wait_in(const char *region)
{
    return region_named(region) ? (uint64_t)stint_row_wait_ns(region_named(region)) : 0;
}

uint64_t blame_on(const char *region)
{
    return region_named(region) ? (uint64_t)stint_row_blame_ns(region_named(region)) : 0;
}
