/* The option -o of every command. */
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/destination.h"
#include "cli/cli.h"

static const char *given_path;
static struct destination destination = {.file = -1};
static char unfinished_path[PATH_MAX];

static void remove_unfinished(void)
{
    unlink(unfinished_path);
}

static void end_by_signal(int number)
{
    remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_unless_finished(const char *path)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    snprintf(unfinished_path, sizeof unfinished_path, "%s", path);
    atexit(remove_unfinished);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], end_by_signal) == SIG_IGN)
            signal(endings[i], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* A limit on the size of files then gives an error that names it. */
}

static void fail_on(int error)
{
    if (error)
        fail("cannot write %s: %s", given_path, strerror(error));
}

void output_begin(const char *path)
{
    struct stat status;
    given_path = path;
    if (!path)
        return;
    /* A pipe or a device has nothing to keep, and a command may wait for its reader. */
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        fail_on(freopen(path, "we", stdout) ? 0 : errno);
        return;
    }
    /* The library takes the bare word for standard error. */
    const char *file = strcmp(path, "stderr") == 0 ? "./stderr" : path;
    fail_on(stint_destination_open(file, false, &destination));
    if (destination.temporary_path)
        remove_unless_finished(destination.temporary_path);
    fail_on(dup2(destination.file, STDOUT_FILENO) < 0 ? errno : 0);
}

void output_end(void)
{
    if (!given_path)
        return;
    int error = 0;
    if (fflush(stdout) != 0 || ferror(stdout))
        error = errno ? errno : EIO;
    fail_on(destination.file < 0 ? error : stint_destination_close(&destination, error));
    given_path = NULL;
}
