/* Moves the arena into a mapped file, and gives a forked child a private copy of it. */
#include "modules/rescue/saving.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/system.h"
#include "core/run.h"
#include "format/header.h"

static int file = -1;
static struct stat identity;
static char path[PATH_MAX];
static bool has_name;
static uint32_t chunks_reserved;
static char *copy_for_child;

bool stint_is_live(void)
{
    return LOAD(file) >= 0;
}

/* A program may close descriptors that are not its own, and open a file of its own in their place.
 */
static bool is_still_open(void)
{
    struct stat now;
    return fstat(file, &now) == 0 && now.st_dev == identity.st_dev && now.st_ino == identity.st_ino;
}

static off_t offset_of(uint32_t index)
{
    return (off_t)index * CHUNK_BYTES;
}

static int reserve(uint32_t count)
{
    if (count <= chunks_reserved)
        return 0;
    struct write_guard write_guard;
    int error = 0;
    stint_write_guard_raise(&write_guard);
    do
        error =
            posix_fallocate(file, offset_of(chunks_reserved), offset_of(count - chunks_reserved));
    while (error == EINTR);
    stint_write_guard_lower(&write_guard);
    chunks_reserved = error ? chunks_reserved : count;
    return error;
}

static void *map(void *place, uint32_t index, int sharing)
{
    void *chunk = mmap(place, CHUNK_BYTES, PROT_READ | PROT_WRITE,
                       sharing | (place ? MAP_FIXED : 0), file, offset_of(index));
    return chunk == MAP_FAILED ? NULL : chunk;
}

static void copy_used_pages(char *to, const char *chunk)
{
    for (size_t at = 0; at < CHUNK_BYTES; at += SMALLEST_PAGE)
        if (!stint_is_blank_page(chunk + at))
            memcpy(to + at, chunk + at, SMALLEST_PAGE);
}

void *stint_live_file_map(uint32_t index)
{
    if (file < 0)
        return NULL;
    const int saved_errno = errno;
    const bool was_used = index < chunks_reserved;
    char *chunk = is_still_open() && reserve(index + 1) == 0 ? map(NULL, index, MAP_SHARED) : NULL;
    for (size_t at = 0; chunk && was_used && at < CHUNK_BYTES; at += SMALLEST_PAGE)
        if (!stint_is_blank_page(chunk + at))
            memset(chunk + at, 0, SMALLEST_PAGE);
    if (chunk)
        STORE(stint_header()->process.chunk_count, chunks_reserved);
    else
        STORE(stint_header()->process.lacks_chunks, true);
    errno = saved_errno;
    return chunk;
}

static int move_chunks(void)
{
    const int error = reserve(stint_chunk_count());
    for (uint32_t index = 0; !error && index < stint_chunk_count(); index++) {
        char *shared = stint_chunks[index] ? map(NULL, index, MAP_SHARED) : NULL;
        if (shared)
            copy_used_pages(shared, stint_chunks[index]);
        stint_pages_unmap(shared, CHUNK_BYTES);
        if (stint_chunks[index] && (!shared || !map(stint_chunks[index], index, MAP_SHARED))) {
            if (index == 0)
                return errno;
            stint_header()->process.lacks_chunks = true;
        }
    }
    return error;
}

static int create(const char *folder)
{
    const int flags = O_RDWR | O_CLOEXEC;
    int created = access("/proc/self/fd", X_OK) == 0 && STINT_USE_PROC
                      ? open(folder, flags | O_TMPFILE, 0600)
                      : -1;
    has_name = created < 0;
    if (has_name)
        created = open(path, flags | O_CREAT | O_EXCL, 0600);
    if (created < 0 || created > STDERR_FILENO)
        return created;
    /* The program has closed a standard stream, and may yet write to it. */
    const int moved = fcntl(created, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(created);
    return moved;
}

int stint_live_file_open(const char *folder, const char *name)
{
    if ((size_t)snprintf(path, sizeof path, "%s%s", folder, name) >= sizeof path)
        return ENAMETOOLONG;
    stint_lock(LOCK_NAMES);
    stint_lock(LOCK_CHUNKS);
    STORE(file, create(folder));
    const int error = file < 0 || fstat(file, &identity) != 0 ? errno : move_chunks();
    if (!error) {
        flock(file, LOCK_EX | LOCK_NB); /* A reader learns from this that the process is alive. */
    } else if (file >= 0) {
        stint_live_file_remove();
        close(file);
        STORE(file, -1);
    }
    stint_unlock(LOCK_CHUNKS);
    stint_unlock(LOCK_NAMES);
    return error;
}

int stint_live_file_reveal(void)
{
    char own[32];
    if (file < 0 || has_name)
        return 0;
    if (!is_still_open())
        return EBADF;
    snprintf(own, sizeof own, "/proc/self/fd/%d", file);
    has_name = linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
    return has_name ? 0 : errno;
}

void stint_live_file_remove(void)
{
    if (file >= 0 && has_name)
        unlink(path);
}

/* The copy is made before the fork, since the parent goes on writing to the file right after it. */
static void copy_before_fork(void)
{
    copy_for_child = file < 0 ? NULL : stint_pages_map((size_t)offset_of(stint_chunk_count()));
    for (uint32_t index = 0; copy_for_child && index < stint_chunk_count(); index++)
        if (stint_chunks[index])
            copy_used_pages(copy_for_child + offset_of(index), stint_chunks[index]);
}

static void leave_file(void)
{
    for (uint32_t index = 0; index < stint_chunk_count(); index++) {
        if (!stint_chunks[index] ||
            (copy_for_child &&
             mremap(copy_for_child + offset_of(index), CHUNK_BYTES, CHUNK_BYTES,
                    MREMAP_MAYMOVE | MREMAP_FIXED, stint_chunks[index]) != MAP_FAILED))
            continue;
        /* The parent's changes will show through, so the child cannot time in this. */
        if (index < chunks_reserved)
            map(stint_chunks[index], index, MAP_PRIVATE);
        stint_set_disabled(true);
    }
    if (is_still_open())
        close(file);
    file = -1;
}

void stint_live_file_on_fork(enum fork_stage stage)
{
    if (stage == BEFORE_FORK) {
        copy_before_fork();
        return;
    }
    const int saved_errno = errno;
    if (stage == AFTER_FORK_IN_CHILD && file >= 0)
        leave_file();
    stint_pages_unmap(copy_for_child, (size_t)offset_of(stint_chunk_count()));
    errno = saved_errno;
}
