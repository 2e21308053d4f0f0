/* Writes a regular file under a temporary name and renames it at the end, and writes anything else
 * in place. */
#include "base/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/system.h"
#include "base/text.h"

enum { MAX_LINKS = 40, READER_WAIT_MS = 2000, NAME_ATTEMPTS = 100 };

/* The stream's own descriptor keeps the report in order with what the program has printed. */
static int share_stream(FILE *stream, struct destination *destination)
{
    fflush(stream);
    destination->file = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
    return destination->file < 0 ? errno : 0;
}

static bool is_stream(FILE *stream, const struct stat *status)
{
    struct stat own;
    return fstat(fileno(stream), &own) == 0 && own.st_dev == status->st_dev &&
           own.st_ino == status->st_ino;
}

/* A pipe that nobody reads would block for ever, so its reader gets only a moment to turn up. */
static int open_in_place(const char *path, struct destination *destination)
{
    for (int waited = 0; waited < READER_WAIT_MS; waited++) {
        destination->file = open(path, O_WRONLY | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
        if (destination->file >= 0)
            return 0;
        if (errno != ENXIO && errno != EINTR)
            return errno;
        stint_pause_ms(1);
    }
    return ENXIO;
}

static int folder_length(const char *path)
{
    return (int)(stint_base_name(path) - path);
}

static bool names_a_descriptor(const char *path)
{
    return strncmp(path, "/proc/", 6) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
}

/* Returns the path that a chain of symbolic links ends in, which need not exist. On failure it
 * returns null and sets errno. */
static char *follow_links(const char *path)
{
    char *current = strdup(path);
    for (int links = 0; current && links < MAX_LINKS; links++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(current, target, sizeof target);
        if (length <= 0 || names_a_descriptor(current))
            return current;
        char *next = NULL;
        const int kept = target[0] == '/' ? 0 : folder_length(current);
        const bool ok = asprintf(&next, "%.*s%.*s", kept, current, (int)length, target) >= 0;
        free(current);
        current = ok ? next : NULL;
    }
    const int error = current ? ELOOP : ENOMEM;
    free(current);
    errno = error;
    return NULL;
}

/* The temporary file lies beside the final one, since a rename cannot cross file systems. Unlike
 * mkstemp, this leaves the mode to the umask. */
static int open_temporary(struct destination *destination)
{
    const char *final_path = destination->final_path;
    int error = EEXIST;
    for (int attempt = 0; attempt < NAME_ATTEMPTS && error == EEXIST; attempt++) {
        char *path = NULL;
        if (asprintf(&path, "%.*s.stint-%ld-%llx", folder_length(final_path), final_path,
                     (long)getpid(),
                     (unsigned long long)stint_calendar_ns() + (unsigned)attempt) < 0)
            return ENOMEM;
        destination->file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        error = destination->file < 0 ? errno : 0;
        if (error)
            free(path);
        else
            destination->temporary_path = path;
    }
    return error;
}

int stint_destination_open(const char *path, bool appends, struct destination *destination)
{
    *destination = (struct destination){-1, NULL, NULL};
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (strcmp(path, "stderr") == 0 || (exists && is_stream(stderr, &status)))
        return share_stream(stderr, destination);
    if (exists && is_stream(stdout, &status))
        return share_stream(stdout, destination);
    if (exists && (appends || !S_ISREG(status.st_mode)))
        return open_in_place(path, destination);
    /* A rename would get round a file's protection. */
    if (exists && faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0)
        return errno;

    destination->final_path = follow_links(path);
    if (!destination->final_path)
        return errno;
    const int error = names_a_descriptor(destination->final_path) ? open_in_place(path, destination)
                                                                  : open_temporary(destination);
    if (error)
        free(destination->final_path);
    else if (exists && destination->temporary_path)
        fchmod(destination->file, status.st_mode & 0777);
    return error;
}

int stint_destination_close(struct destination *destination, int error)
{
    /* A network file system may report a full disk only now. */
    if (close(destination->file) != 0 && errno != EINTR && !error)
        error = errno;
    if (destination->temporary_path) {
        if (!error && rename(destination->temporary_path, destination->final_path) != 0)
            error = errno;
        if (error)
            unlink(destination->temporary_path);
    }
    free(destination->temporary_path);
    free(destination->final_path);
    return error;
}
