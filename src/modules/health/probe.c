/* This file reads the process's files in /proc. */
#include "modules/health/probe.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/processes.h"
#include "base/system.h"
#include "base/text.h"

bool stint_probe_read(struct probe *probe, const char *format, ...)
{
    char path[2 * PROBE_PATH_BYTES];
    const size_t used = (size_t)snprintf(path, PROBE_PATH_BYTES, "%s", probe->root);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path + used, sizeof path - used, format, arguments);
    va_end(arguments);
    *probe->text = '\0';
    const size_t length = STINT_USE_PROC || *probe->root
                              ? stint_read_small_file(path, probe->text, sizeof probe->text)
                              : 0;
    probe->own.read += length;
    probe->own.calls += length ? 2 : 0; /* The second call finds the end. */
    return length > 0;
}

static const char *value_of(const struct probe *probe, const char *key)
{
    for (const char *at = probe->text; (at = strstr(at, key)); at++)
        if (at == probe->text || at[-1] == '\n')
            return at + strlen(key) + strspn(at + strlen(key), " \t");
    return "";
}

uint64_t stint_probe_number(const struct probe *probe, const char *key)
{
    return strtoull(value_of(probe, key), NULL, 10);
}

void stint_probe_list(const struct probe *probe, const char *folder,
                      void (*visit)(void *context, int number), void *context)
{
    char path[2 * PROBE_PATH_BYTES];
    snprintf(path, sizeof path, "%s/proc/self/%s", probe->root, folder);
    if (STINT_USE_PROC || *probe->root)
        stint_list_numbers(path, visit, context);
}

bool stint_probe_times(struct probe *probe, pid_t thread, struct thread_times *times)
{
    char *rest = NULL;
    const bool is_known = stint_probe_read(probe, "/proc/self/task/%d/schedstat", thread);
    times->cpu = strtoull(probe->text, &rest, 10);
    times->runqueue = strtoull(rest, NULL, 10);
    return is_known;
}

bool stint_probe_io(struct probe *probe, pid_t thread, struct io_counts *counts)
{
    const bool is_known = thread ? stint_probe_read(probe, "/proc/self/task/%d/io", thread)
                                 : stint_probe_read(probe, "/proc/self/io");
    *counts = (struct io_counts){
        stint_probe_number(probe, "rchar:"), stint_probe_number(probe, "wchar:"),
        stint_probe_number(probe, "syscr:") + stint_probe_number(probe, "syscw:"),
        stint_probe_number(probe, "read_bytes:") + stint_probe_number(probe, "write_bytes:")};
    return is_known;
}

const char *stint_probe_cpu_list(struct probe *probe, pid_t thread)
{
    stint_probe_read(probe, "/proc/self/task/%d/status", thread);
    return value_of(probe, "Cpus_allowed_list:");
}

/* Tells whether a descriptor is a file's, and if so gives the end of its path. It does not ask
 * fstat, which makes NFS write out the file. */
static bool name_file(const struct probe *probe, unsigned descriptor, char name[HEALTH_TEXT_BYTES])
{
    char link[2 * PROBE_PATH_BYTES];
    char path[4 * PROBE_PATH_BYTES] = "";
    snprintf(link, sizeof link, "%s/proc/self/fd/%u", probe->root, descriptor);
    const ssize_t length = readlink(link, path, sizeof path - 1);
    const bool is_special =
        (stint_begins_with(path, "/dev/") && !stint_begins_with(path, "/dev/shm/")) ||
        stint_begins_with(path, "/proc/") || stint_begins_with(path, "/sys/");
    if (*path != '/' || is_special || fcntl((int)descriptor, F_GETPIPE_SZ) >= 0)
        return false;
    const size_t room = HEALTH_TEXT_BYTES - sizeof "...";
    const size_t cut = length < HEALTH_TEXT_BYTES ? 0 : (size_t)length - room;
    stpcpy(stpcpy(name, cut ? "..." : ""), path + cut);
    return true;
}

enum call_kind {
    ON_DESCRIPTOR, /* Its first argument may as well be a pipe, a socket or a terminal. */
    ON_FILES,
    IF_UNINTERRUPTIBLE /* It may also wait for a pipe's other end, but then a signal can wake it. */
};

// clang-format off
static const struct {
    long number;
    const char *name;
    enum call_kind kind;
} calls[] = {
    {SYS_read, "read", ON_DESCRIPTOR}, {SYS_pread64, "read", ON_DESCRIPTOR},
    {SYS_readv, "read", ON_DESCRIPTOR}, {SYS_preadv, "read", ON_DESCRIPTOR},
    {SYS_write, "write", ON_DESCRIPTOR}, {SYS_pwrite64, "write", ON_DESCRIPTOR},
    {SYS_writev, "write", ON_DESCRIPTOR}, {SYS_pwritev, "write", ON_DESCRIPTOR},
    {SYS_sendfile, "write", ON_DESCRIPTOR}, {SYS_fallocate, "write", ON_DESCRIPTOR},
    {SYS_ftruncate, "truncate", ON_DESCRIPTOR}, {SYS_fstat, "stat", ON_DESCRIPTOR},
    {SYS_fsync, "fsync", ON_DESCRIPTOR}, {SYS_fdatasync, "fdatasync", ON_DESCRIPTOR},
    {SYS_syncfs, "syncfs", ON_DESCRIPTOR}, {SYS_getdents64, "readdir", ON_DESCRIPTOR},
    {SYS_flock, "flock", ON_DESCRIPTOR}, {SYS_fcntl, "fcntl", ON_DESCRIPTOR},
    {SYS_sync, "sync", ON_FILES}, {SYS_msync, "msync", ON_FILES},
    {SYS_io_getevents, "io_getevents", ON_FILES}, {SYS_newfstatat, "stat", ON_FILES},
    {SYS_unlinkat, "unlink", ON_FILES}, {SYS_mkdirat, "mkdir", ON_FILES},
    {SYS_renameat2, "rename", ON_FILES},
    {SYS_openat, "open", IF_UNINTERRUPTIBLE}, {SYS_close, "close", IF_UNINTERRUPTIBLE},
#ifdef SYS_open /* Only the older processors have these. */
    {SYS_open, "open", IF_UNINTERRUPTIBLE}, {SYS_creat, "open", IF_UNINTERRUPTIBLE},
    {SYS_stat, "stat", ON_FILES}, {SYS_unlink, "unlink", ON_FILES},
    {SYS_mkdir, "mkdir", ON_FILES}, {SYS_rename, "rename", ON_FILES},
#endif
};
// clang-format on

/* The file "syscall" holds "running", or the call's number and arguments, or -1 outside a call. */
struct sighting stint_probe_sight(struct probe *probe, pid_t thread, enum activity likeliest)
{
    struct sighting sighting = {.activity = RUNNING, .call = ""};
    stint_probe_read(probe, "/proc/self/task/%d/stat", thread);
    const char *name_end = strrchr(probe->text, ')');
    if (!name_end || stint_begins_with(name_end, ") R"))
        return sighting;
    const bool is_uninterruptible =
        stint_begins_with(name_end, ") D") || stint_begins_with(name_end, ") I");
    /* A fast disk often answers before the second file has been read. */
    const bool knows_call = stint_probe_read(probe, "/proc/self/task/%d/syscall", thread) &&
                            !stint_begins_with(probe->text, "running");
    if (!knows_call && *probe->text && !is_uninterruptible)
        return sighting;
    char *arguments = NULL;
    const long number = strtol(probe->text, &arguments, 10);
    sighting.activity = SLEEPING;
    if (is_uninterruptible && (!knows_call || (number < 0 && likeliest == BLOCKED_ON_PAGE)))
        sighting.activity = likeliest;
    for (size_t i = 0; knows_call && i < COUNT_OF(calls); i++) {
        if (calls[i].number != number)
            continue;
        if (calls[i].kind == ON_DESCRIPTOR
                ? name_file(probe, (unsigned)strtoul(arguments, NULL, 16), sighting.file)
                : calls[i].kind == ON_FILES || is_uninterruptible) {
            sighting.activity = BLOCKED_ON_FILE;
            sighting.call = calls[i].name;
        }
    }
    return sighting;
}

struct movement {
    struct probe *probe;
    uint64_t total, most;
    char file[HEALTH_TEXT_BYTES];
};

/* An offset that has gone back is that of a new file, or of one that was rewound. */
static void add_movement(void *context, int descriptor)
{
    struct movement *movement = context;
    struct probe *probe = movement->probe;
    char name[HEALTH_TEXT_BYTES] = "";
    if (descriptor >= WATCHED_DESCRIPTORS || !name_file(probe, (unsigned)descriptor, name))
        return;
    stint_probe_read(probe, "/proc/self/fdinfo/%d", descriptor);
    const uint64_t offset = stint_probe_number(probe, "pos:");
    const uint64_t moved =
        offset - (offset < probe->offsets[descriptor] ? 0 : probe->offsets[descriptor]);
    probe->offsets[descriptor] = offset;
    movement->total = stint_saturating_sum(movement->total, moved);
    if (moved > movement->most) {
        movement->most = moved;
        memcpy(movement->file, name, sizeof name);
    }
}

uint64_t stint_probe_offsets(struct probe *probe, char file[HEALTH_TEXT_BYTES])
{
    struct movement movement = {.probe = probe};
    stint_probe_list(probe, "fd", add_movement, &movement);
    memcpy(file, movement.file, sizeof movement.file);
    return movement.total;
}
