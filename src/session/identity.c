#include "session/identity.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#include "base/key.h"
#include "base/launcher.h"
#include "base/system.h"
#include "base/world.h"
#include "session/launch.h"

static struct stamp at_load; /* With the job as the launcher describes it. */
static int world_rank, world_ranks;
static bool is_child, is_unmarked;

/* SimGrid replaces clock_gettime by a simulated clock, which starts at 0 in every run. */
static uint64_t real_calendar_ns(void)
{
    struct timespec now = {0, 0};
    timespec_get(&now, TIME_UTC);
    return stint_timespec_ns(now);
}

/* Whichever is the older: the launcher's daemon, or the process that `gptl run` started. */
static struct process_mark owner_of(struct process_status process, struct process_mark daemon)
{
    struct process_mark owner = process.mark;
    int unseen = (daemon.pid != 0) + (stint_is_launched() && !stint_is_first_process());
    while (unseen > 0 && stint_process_ascend(&process)) {
        if (process.mark.pid == daemon.pid || process.mark.pid == stint_launch().first_process) {
            owner = process.mark;
            unseen--;
        }
    }
    return owner;
}

void stint_identity_begin(void)
{
    const int saved_errno = errno;
    const struct launcher launcher = stint_ask_launcher();
    const struct launch launch = stint_launch();
    struct process_status self = {0};
    char arguments[1024];
    at_load.began_ns = real_calendar_ns();
    if (!stint_process_status(THIS_PROCESS, &self))
        self.mark.token = stint_process_token((uint32_t)getpid(), at_load.began_ns);
    const size_t length = stint_process_arguments(THIS_PROCESS, arguments, sizeof arguments);
    at_load.run = launcher.job;
    at_load.rank = launcher.rank < 0 ? 0 : (uint32_t)launcher.rank;
    at_load.ranks = (uint32_t)launcher.ranks;
    at_load.command = length ? stint_hash(arguments, length) : 0;
    at_load.launch = launch.began_ns ? stint_mix(launch.began_ns, launch.first_process) : 0;
    at_load.writer = self.mark;
    at_load.owner = owner_of(self, launcher.daemon);
    is_child = stint_is_child();
    errno = saved_errno;
}

void stint_identity_ask_world(void)
{
    const int ranks = LOAD(world_ranks) ? 0 : stint_world_size();
    if (ranks > 0) {
        STORE(world_rank, stint_world_rank());
        PUBLISH(world_ranks, ranks);
    }
}

void stint_identity_note_child(void)
{
    STORE(is_child, true);
}

void stint_identity_note_unmarked(void)
{
    STORE(is_unmarked, true);
}

struct stamp stint_own_stamp(void)
{
    struct stamp stamp = at_load;
    const uint32_t ranks = (uint32_t)ACQUIRE(world_ranks);
    if (ranks) {
        /* A launcher that MPI disagrees with is describing some other job. */
        stamp.run = stamp.ranks == ranks || stamp.ranks == 0 ? stamp.run : 0;
        stamp.rank = (uint32_t)LOAD(world_rank);
        stamp.ranks = ranks;
    }
    if (stamp.ranks == 1)
        stamp.run = stamp.writer.token;
    stamp.written_ns = real_calendar_ns();
    stamp.is_child = LOAD(is_child);
    stamp.is_unmarked = LOAD(is_unmarked);
    return stamp;
}
