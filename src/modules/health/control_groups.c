/* This file reads the limits that control groups put on the process, in both of their versions. */
#include <stdio.h>
#include <stdlib.h>

#include "modules/health/probe.h"

#define GROUPS "/sys/fs/cgroup"
/* Version 1 shows the lack of a limit as a huge one. */
#define NO_LIMIT_FROM (UINT64_C(1) << 62)
#define SECOND_NS 1000000000

/* Returns the number in a file, or 0 for "max", -1 and the like. */
static uint64_t limit_in(struct probe *probe, const struct control_group *group, const char *file)
{
    stint_probe_read(probe, "%s/%s", group->folder, file);
    const uint64_t limit = strtoull(probe->text, NULL, 10);
    return limit < NO_LIMIT_FROM ? limit : 0;
}

static uint64_t memory_limit(struct probe *probe, const struct control_group *group)
{
    if (!group->is_version_2)
        return limit_in(probe, group, "memory.limit_in_bytes");
    const uint64_t hard = limit_in(probe, group, "memory.max");
    const uint64_t soft = limit_in(probe, group, "memory.high");
    return hard && soft ? stint_min(hard, soft) : hard | soft;
}

/* Returns the nanoseconds of CPU time that the group may use in a second. */
static uint64_t cpu_limit(struct probe *probe, const struct control_group *group)
{
    const uint64_t quota =
        limit_in(probe, group, group->is_version_2 ? "cpu.max" : "cpu.cfs_quota_us");
    if (!quota)
        return 0;
    const uint64_t period = group->is_version_2 ? strtoull(strchrnul(probe->text, ' '), NULL, 10)
                                                : limit_in(probe, group, "cpu.cfs_period_us");
    return period ? (uint64_t)((stint_wide)quota * SECOND_NS / period) : 0;
}

/* Each line is "NUMBER:CONTROLLERS:PATH". Version 2 names no controllers, and has all that no line
 * of version 1 names. */
static void find_own_group(struct probe *probe, const char *controller, struct control_group *group)
{
    *group = (struct control_group){.limit = 0};
    stint_probe_read(probe, "/proc/self/cgroup");
    char *lines = NULL;
    for (char *line = strtok_r(probe->text, "\n", &lines); line;
         line = strtok_r(NULL, "\n", &lines)) {
        strsep(&line, ":");
        char *names = strsep(&line, ":");
        if (line && !*names) {
            snprintf(group->folder, sizeof group->folder, GROUPS "%s", line);
            group->is_version_2 = true;
        }
        while (line && names) {
            if (strcmp(strsep(&names, ","), controller) == 0) {
                snprintf(group->folder, sizeof group->folder, GROUPS "/%s%s", controller, line);
                group->is_version_2 = false;
                return;
            }
        }
    }
}

/* A container sees its own group at the top, whatever its path is, and so finds it last. Of equal
 * limits the upper one is nearer, since more counts against it. */
static void find_lowest(struct probe *probe, const char *controller,
                        uint64_t (*limit_of)(struct probe *, const struct control_group *),
                        struct control_group *lowest)
{
    struct control_group group;
    find_own_group(probe, controller, &group);
    lowest->limit = 0;
    for (; strlen(group.folder) >= strlen(GROUPS); *strrchr(group.folder, '/') = '\0') {
        group.limit = limit_of(probe, &group);
        if (group.limit && (!lowest->limit || group.limit <= lowest->limit))
            *lowest = group;
    }
}

void stint_probe_find_groups(struct probe *probe)
{
    find_lowest(probe, "memory", memory_limit, &probe->memory);
    find_lowest(probe, "cpu", cpu_limit, &probe->cpu);
}

uint64_t stint_probe_group_memory(struct probe *probe)
{
    stint_probe_read(probe, "%s/memory.stat", probe->memory.folder);
    return probe->memory.is_version_2
               ? stint_probe_number(probe, "anon ") + stint_probe_number(probe, "shmem ")
               : stint_probe_number(probe, "total_rss ") +
                     stint_probe_number(probe, "total_shmem ");
}

uint64_t stint_probe_group_throttled(struct probe *probe)
{
    stint_probe_read(probe, "%s/cpu.stat", probe->cpu.folder);
    return probe->cpu.is_version_2 ? 1000 * stint_probe_number(probe, "throttled_usec ")
                                   : stint_probe_number(probe, "throttled_time ");
}
