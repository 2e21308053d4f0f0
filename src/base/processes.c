/* Reads the status and the arguments of processes from /proc. */
#include "base/processes.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/utsname.h>
#include <unistd.h>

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

/* The kernel is asked directly, since opendir would call malloc. */
void stint_list_numbers(const char *folder, void (*visit)(void *context, int number), void *context)
{
    _Alignas(struct dirent64) char entries[2048];
    const int saved_errno = errno;
    const int file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (long size = 0;
         file >= 0 && (size = syscall(SYS_getdents64, file, entries, sizeof entries)) > 0;) {
        unsigned short length = 0;
        for (const char *at = entries; at < entries + size; at += length) {
            const char *name = at + offsetof(struct dirent64, d_name);
            memcpy(&length, at + offsetof(struct dirent64, d_reclen), sizeof length);
            if (*name != '.')
                visit(context, (int)strtol(name, NULL, 10));
        }
    }
    if (file >= 0)
        close(file);
    errno = saved_errno;
}

/* The folder has two links more than the process has threads. */
uint32_t stint_own_thread_count(void)
{
    const int saved_errno = errno;
    struct stat folder;
    const bool is_known = STINT_USE_PROC && stat("/proc/self/task", &folder) == 0;
    errno = saved_errno;
    return is_known ? (uint32_t)folder.st_nlink - 2 : 0;
}

uint64_t stint_clock_ns(clockid_t clock)
{
    const int saved_errno = errno;
    struct timespec now = {0, 0};
    clock_gettime(clock, &now);
    errno = saved_errno;
    return stint_timespec_ns(now);
}

/* The process is named by the calling thread, since its first thread may have exited. */
size_t stint_read_memory(uintptr_t from, void *to, size_t bytes)
{
    const int saved_errno = errno;
    const struct iovec local = {to, bytes};
    const struct iovec remote = {(void *)from, bytes}; // NOLINT(performance-no-int-to-ptr)
    const long got =
        syscall(SYS_process_vm_readv, syscall(SYS_gettid), &local, 1L, &remote, 1L, 0L);
    errno = saved_errno;
    return got > 0 ? (size_t)got : 0;
}
