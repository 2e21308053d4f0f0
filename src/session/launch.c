/* Reads the variable that `gptl run` sets, and builds this process's stamp. */
#include "session/launch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/compiler.h"
#include "base/environment.h"
#include "base/key.h"
#include "base/launcher.h"
#include "base/system.h"
#include "base/world.h"

/* The environment holds this very text, so a claim is one store, which any thread may make. */
static char entry[sizeof LAUNCH_VARIABLE + 64] = "0";
static char *claim = entry;
static long long first_process, began_ns;
static bool is_child, is_worker;

static struct stamp at_load; /* This describes the job as the launcher does. */
static int world_rank, world_ranks;
static bool is_stamped_as_child, is_unmarked;

/* SimGrid replaces clock_gettime by a simulated clock, which starts at 0 in every run. */
static uint64_t real_calendar_ns(void)
{
    struct timespec now = {0, 0};
    timespec_get(&now, TIME_UTC);
    return stint_timespec_ns(now);
}

/* Returns whichever ancestor is older: the launcher's daemon, or the process that `gptl run`
 * started. */
static struct process_mark owner_of(struct process_status process, struct process_mark daemon)
{
    struct process_mark owner = process.mark;
    int unseen = (daemon.pid != 0) + (stint_is_launched() && !stint_is_first_process());
    while (unseen > 0 && stint_process_ascend(&process)) {
        if (process.mark.pid == daemon.pid || process.mark.pid == (uint32_t)first_process) {
            owner = process.mark;
            unseen--;
        }
    }
    return owner;
}

static void identify_process(void)
{
    const int saved_errno = errno;
    const struct launcher launcher = stint_ask_launcher();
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
    at_load.launch = began_ns ? stint_mix((uint64_t)began_ns, (uint32_t)first_process) : 0;
    at_load.writer = self.mark;
    at_load.owner = owner_of(self, launcher.daemon);
    is_stamped_as_child = is_child;
    errno = saved_errno;
}

bool stint_launch_read(void)
{
    static bool is_read;
    if (is_read)
        return began_ns != 0;
    is_read = true;
    const char *launch = stint_getenv(LAUNCH_VARIABLE);
    char *rest = NULL;
    first_process = launch ? strtoll(launch, &rest, 10) : 0;
    began_ns = rest && *rest == ':' ? strtoll(rest + 1, &rest, 10) : 0;
    /* A process that has called exec finds its own claim, which does not make it a child. */
    is_child = began_ns && strcmp(rest, ":1") == 0 && !stint_is_first_process();
    if (began_ns && !is_child) {
        const int length =
            snprintf(entry, sizeof entry, LAUNCH_VARIABLE "=%lld:%lld:0", first_process, began_ns);
        claim = entry + length - 1;
        *stint_environment_entry(LAUNCH_VARIABLE) = entry;
    }
    identify_process();
    return began_ns != 0;
}

bool stint_is_launched(void)
{
    return began_ns != 0;
}

bool stint_is_first_process(void)
{
    return first_process == getpid();
}

void stint_launch_claim(void)
{
    STORE(*claim, '1');
}

bool stint_is_claimed(void)
{
    return LOAD(*claim) == '1';
}

bool stint_is_child(void)
{
    return is_child;
}

uint64_t stint_launch_ns(void)
{
    return (uint64_t)began_ns;
}

void stint_identity_ask_world(void)
{
    const int ranks = is_worker || LOAD(world_ranks) ? 0 : stint_world_size();
    if (ranks > 0) {
        STORE(world_rank, stint_world_rank());
        PUBLISH(world_ranks, ranks);
    }
}

void stint_identity_note_child(void)
{
    STORE(is_stamped_as_child, true);
}

void stint_identity_become_worker(void)
{
    struct process_status parent = {.mark.token = stint_process_token((uint32_t)getppid(), 0)};
    stint_process_status((uint32_t)getppid(), &parent);
    is_child = is_worker = true;
    identify_process();
    at_load.run = parent.mark.token;
    at_load.rank = (uint32_t)getpid();
    at_load.ranks = 0;
    STORE(world_ranks, 0);
}

bool stint_is_worker(void)
{
    return is_worker;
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
    stamp.is_child = LOAD(is_stamped_as_child);
    stamp.is_unmarked = LOAD(is_unmarked);
    return stamp;
}
