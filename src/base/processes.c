/* Reads the status and the arguments of processes from /proc. */
#include "base/processes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/key.h"
#include "base/system.h"

static size_t read_file(uint32_t pid, const char *name, char *buffer, size_t size)
{
    char path[64];
    if (pid == THIS_PROCESS || !STINT_USE_PROC)
        return stint_read_process_file(name, buffer, size);
    snprintf(path, sizeof path, "/proc/%u/%s", pid, name);
    return stint_read_small_file(path, buffer, size);
}

uint64_t stint_process_token(uint32_t pid, uint64_t began)
{
    struct utsname system = {0};
    char text[sizeof system.nodename + 64];
    uname(&system);
    snprintf(text, sizeof text, "%s %u %llu", system.nodename, pid, (unsigned long long)began);
    return stint_hash(text, strlen(text)) | 1;
}

/* The fields of a stat file are numbered from 1, and the name in brackets is the second. */
static uint64_t field(const char *name_end, int number)
{
    const char *at = name_end;
    for (int i = 2; at && i < number; i++)
        at = strchr(at + 1, ' ');
    return at ? strtoull(at, NULL, 10) : 0;
}

bool stint_process_status(uint32_t pid, struct process_status *status)
{
    enum { PARENT = 4, THREADS = 20, START_TIME = 22 };
    char text[1024];
    read_file(pid, "stat", text, sizeof text);
    const char *name = strchr(text, '(');
    const char *name_end = strrchr(text, ')');
    if (!name || !name_end)
        return false;
    const uint32_t threads = (uint32_t)field(name_end, THREADS);
    const bool is_zombie = strncmp(name_end, ") Z", 3) == 0;
    if (is_zombie && threads < 2)
        return false;
    status->threads = threads;
    status->has_lost_first_thread = is_zombie;
    status->mark.pid = (uint32_t)strtoul(text, NULL, 10);
    status->mark.token = stint_process_token(status->mark.pid, field(name_end, START_TIME));
    status->parent = (uint32_t)field(name_end, PARENT);
    snprintf(status->name, sizeof status->name, "%.*s", (int)(name_end - name - 1), name + 1);
    return true;
}

bool stint_process_ascend(struct process_status *status)
{
    return status->parent != 0 && stint_process_status(status->parent, status);
}

bool stint_process_is_running(struct process_mark mark)
{
    struct process_status status;
    return mark.pid != 0 && stint_process_status(mark.pid, &status) &&
           status.mark.token == mark.token;
}

size_t stint_process_arguments(uint32_t pid, char *buffer, size_t size)
{
    return read_file(pid, "cmdline", buffer, size);
}
