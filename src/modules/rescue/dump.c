/* Writes the arena to a raw file from a signal handler, or when the process ends early. */
#include "modules/rescue/saving.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/messages.h"
#include "base/system.h"
#include "core/clock.h"
#include "format/header.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/module.h"
#include "session/output_folder.h"

/* Open MPI gives its ranks a second between SIGTERM and SIGKILL. */
enum { LINGER_MS = 600 };

static char path[2 * PATH_MAX], unfinished_path[2 * PATH_MAX];
static pid_t owner;
static bool is_on_disk;

void stint_dump_prepare(const char *folder, const char *name)
{
    stint_arena_hold();
    snprintf(path, sizeof path, "%s%s", folder, name);
    snprintf(unfinished_path, sizeof unfinished_path, "%s.%s", folder, name);
    STORE(owner, getpid());
    stint_arena_let_go();
}

void stint_note_sign_of_life(void)
{
    struct process *process = &stint_header()->process;
    struct instant now = {0, 0, 0};
    uint64_t scale = 0;
    if (LOAD(process->has_cpu_time))
        stint_process_cpu_time(&now.cpu_user_ns, &now.cpu_system_ns);
    STORE(process->seen.ticks, stint_clock_peek(&scale));
    STORE(process->seen_tick_scale, scale);
    STORE(process->seen.cpu_user_ns, now.cpu_user_ns);
    STORE(process->seen.cpu_system_ns, now.cpu_system_ns);
    STORE(process->seen_ns, stint_calendar_ns());
    STORE(process->errors, (uint32_t)stint_error_count());
    STORE(process->warnings, (uint32_t)stint_warning_count());
    STORE(process->has_hooks, ACQUIRE(stint_session.has_hooks));
}

/* This and the next three functions return 0 or an errno value. */
static int write_at(int file, const void *bytes, size_t size, size_t offset)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written =
            pwrite(file, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return errno;
        done += written < 0 ? 0 : (size_t)written;
    }
    return 0;
}

/* Blank pages are skipped, so that they become holes in the file. */
static int write_chunk(int file, const char *chunk, size_t offset)
{
    int error = 0;
    for (size_t start = 0, end = 0; start < CHUNK_BYTES && !error; start = end + SMALLEST_PAGE) {
        for (end = start; end < CHUNK_BYTES && !stint_is_blank_page(chunk + end);)
            end += SMALLEST_PAGE;
        error = write_at(file, chunk + start, end - start, offset + start);
    }
    return error;
}

static int write_arena(int file)
{
    struct process *process = &stint_header()->process;
    int error = 0;
    uint32_t index = 0;
    for (; index < stint_chunk_count() && !error; index++) {
        const char *chunk = __atomic_load_n(&stint_chunks[index], __ATOMIC_SEQ_CST);
        error = chunk ? write_chunk(file, chunk, (size_t)index * CHUNK_BYTES) : 0;
    }
    if (!error && ftruncate(file, (off_t)index * CHUNK_BYTES) != 0)
        error = errno;
    /* The time is noted again, since other threads have gone on, and no region may end after its
     * open parent. */
    stint_note_sign_of_life();
    struct process last = *process;
    last.chunk_count = index;
    last.lacks_chunks = false;
    return error ? error
                 : write_at(file, &last, sizeof last, (size_t)((char *)process - stint_chunks[0]));
}

static int write_file(void)
{
    stint_make_folders(path);
    unlink(unfinished_path);
    const int file = open(unfinished_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return errno;
    int error = write_arena(file);
    if (close(file) != 0 && !error && errno != EINTR)
        error = errno;
    if (!error && rename(unfinished_path, path) != 0)
        error = errno;
    if (error)
        unlink(unfinished_path);
    else
        STORE(is_on_disk, true);
    return error;
}

/* A signal that MPI sends after MPI_Abort or a fatal error must not replace the real cause. */
static bool is_settled(const struct process *process)
{
    return stint_is_ended_by_mpi(LOAD(process->fate)) || LOAD(process->fate) == FATE_REPORTED;
}

void stint_dump(enum fate fate, int code, const void *context)
{
    if (LOAD(owner) != getpid())
        return;
    struct process *process = &stint_header()->process;
    struct write_guard write_guard;
    sigset_t all;
    sigfillset(&all);
    stint_write_guard_raise(&write_guard);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    if (!is_settled(process))
        TELL_MODULES(before_dump, context);
    stint_arena_hold();
    if (!is_settled(process)) {
        stint_note_sign_of_life();
        STORE(process->code, code);
        STORE(process->fate, fate);
        const int error = write_file();
        stint_say_last_words(path, error);
    }
    stint_arena_let_go();
    stint_write_guard_lower(&write_guard);
}

void stint_dump_carry_on(void)
{
    uint32_t signalled = FATE_SIGNAL;
    if (LOAD(owner) == getpid())
        __atomic_compare_exchange_n(&stint_header()->process.fate, &signalled, FATE_RUNNING, false,
                                    __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

void stint_dump_remove(void)
{
    if (LOAD(owner) == getpid() && __atomic_exchange_n(&is_on_disk, false, __ATOMIC_RELAXED))
        unlink(path);
}

void stint_linger(void)
{
    if (LOAD(owner) == getpid() && LOAD(stint_header()->process.ranks) != 1 && !stint_is_worker())
        stint_pause_ms(LINGER_MS);
}
