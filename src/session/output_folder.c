/* Fixes the output folder for a run, and makes paths in it. */
#include "session/output_folder.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/locks.h"

/* The folder is empty or ends in a slash. A path that is cut short here is too long to open in any
 * case. */
static char folder[2 * PATH_MAX];

/* This is the value that was asked for, so that a relative folder is fixed once and not again for
 * each run. */
static char chosen[PATH_MAX];

void stint_folder_fix(const char *wanted, char *fixed, size_t size)
{
    const int saved_errno = errno;
    const size_t length = wanted[0] != '/' && getcwd(fixed, size / 2) ? strlen(fixed) : 0;
    const bool has_slash = !*wanted || wanted[strlen(wanted) - 1] == '/';
    snprintf(fixed + length, size - length, "%s%s%s", length ? "/" : "", wanted,
             has_slash ? "" : "/");
    errno = saved_errno;
}

void stint_output_folder_choose(bool is_fresh)
{
    const char *wanted = stint_getenv("GPTL_OUTPUT_DIR");
    if (!wanted || !*wanted)
        folder[0] = '\0';
    else if (is_fresh || strcmp(wanted, chosen) != 0)
        stint_folder_fix(wanted, folder, sizeof folder);
    snprintf(chosen, sizeof chosen, "%s", wanted ? wanted : "");
}

void stint_output_folder(char *fixed, size_t size)
{
    stint_lock(LOCK_RUN);
    stint_folder_fix(folder, fixed, size);
    stint_unlock(LOCK_RUN);
}

void stint_make_folders(char *path)
{
    for (char *slash = path; *path && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (access(path, F_OK) != 0)
            mkdir(path, 0777);
        *slash = '/';
    }
}

void stint_output_path(const char *name, char *path, size_t size)
{
    stint_lock(LOCK_RUN);
    const int length = snprintf(path, size, "%s%s", folder, name);
    const bool has_folder = folder[0] != '\0';
    stint_unlock(LOCK_RUN);
    if (length < 0 || (size_t)length >= size) {
        memset(path + size / 2, '.', size / 2 - 1); /* No file system takes a name this long. */
        return;
    }
    if (has_folder)
        stint_make_folders(path);
}
