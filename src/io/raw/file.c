/* This file recognises a raw or live file by its header, and copies it into memory. */
#include "io/raw/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/failure.h"
#include "base/system.h"
#include "format/header.h"

#define FRESH_NS UINT64_C(2000000000)

struct beginning {
    char chunk_header[CACHE_LINE];
    struct arena_header header;
};

static int open_regular(const char *path)
{
    struct stat status;
    /* Opening a pipe would take its bytes from the reader that is to have them. */
    return stat(path, &status) == 0 && S_ISREG(status.st_mode)
               ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
               : -1;
}

static enum raw_kind read_header(int descriptor, struct raw_file *file)
{
    struct beginning first = {0};
    const ssize_t got = pread(descriptor, &first, sizeof first, 0);
    if (memcmp(first.header.magic, ARENA_MAGIC, sizeof first.header.magic) != 0)
        return NOT_RAW;
    if (got != sizeof first)
        return RAW_CUT_SHORT;
    file->process = first.header.process;
    /* A process locks its file while it lives. Where the file system has no locks, a recent sign of
     * life has to do. */
    file->is_alive = flock(descriptor, LOCK_SH | LOCK_NB) != 0 &&
                     (errno == EWOULDBLOCK ||
                      (file->process.fate == FATE_RUNNING &&
                       stint_elapsed(file->process.seen_ns, stint_calendar_ns()) < FRESH_NS));
    return first.header.version == stint_arena_version() ? RAW : RAW_OF_OTHER_RELEASE;
}

enum raw_kind raw_file_peek(const char *path, struct raw_file *file)
{
    const int descriptor = open_regular(path);
    *file = (struct raw_file){.path = path};
    if (descriptor < 0)
        return NOT_RAW;
    const enum raw_kind kind = read_header(descriptor, file);
    close(descriptor);
    return kind;
}

const char *raw_obstacle(enum raw_kind kind)
{
    if (kind == RAW_OF_OTHER_RELEASE)
        return "it is a scratch file of another release of Stint, whose gptl "
               "report --format json can make a lasting profile of it";
    return kind == RAW_CUT_SHORT ? "it ends within its header"
                                 : "it cannot be opened, or is no scratch file of Stint's";
}

/* Holes are skipped, so they cost no memory. */
static bool read_data(int descriptor, char *bytes, off_t size)
{
    for (off_t at = 0; at < size;) {
        const off_t data = lseek(descriptor, at, SEEK_DATA);
        if (data < 0 && errno == ENXIO)
            break;
        at = data > at ? data : at;
        const ssize_t got = at < size ? pread(descriptor, bytes + at,
                                              stint_min((uint64_t)(size - at), CHUNK_BYTES / 4), at)
                                      : 0;
        if (got <= 0)
            return got == 0;
        at += got;
    }
    return true;
}

static const char *copy_open_file(int descriptor, struct raw_file *file, struct raw_copy *copy)
{
    struct stat status = {0};
    const enum raw_kind kind = read_header(descriptor, file);
    if (kind != RAW)
        return raw_obstacle(kind);
    fstat(descriptor, &status);
    const size_t count = ((size_t)status.st_size + CHUNK_BYTES - 1) / CHUNK_BYTES;
    if (count == 0 || count > MAX_CHUNKS)
        return "its size is impossible";
    /* One block holds the list of chunks, and then the chunks. */
    char **chunks = allocate(count * (sizeof *chunks + CHUNK_BYTES) + CACHE_LINE, 1);
    char *bytes = (char *)(chunks + count);
    bytes += -(uintptr_t)bytes % CACHE_LINE;
    for (size_t i = 0; i < count; i++)
        chunks[i] = bytes + i * CHUNK_BYTES;
    copy->source.arena.chunks = chunks;
    copy->source.header = stint_resolve(copy->source.arena, ARENA_HEADER_REF);
    copy->size = count * CHUNK_BYTES;
    file->process.lacks_chunks |=
        (uint64_t)status.st_size / CHUNK_BYTES < file->process.chunk_count;
    return read_data(descriptor, bytes, status.st_size) ? raw_check(copy) : strerror(errno);
}

const char *raw_file_copy(struct raw_file *file, struct raw_copy *copy)
{
    const int descriptor = open_regular(file->path);
    *copy = (struct raw_copy){0};
    if (descriptor < 0)
        return strerror(errno);
    const char *obstacle = copy_open_file(descriptor, file, copy);
    close(descriptor);
    return obstacle;
}

void raw_copy_free(struct raw_copy *copy)
{
    free((void *)copy->source.arena.chunks);
    free((void *)copy->source.checked);
}
