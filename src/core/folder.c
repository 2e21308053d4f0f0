#include "core/folder.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/locks.h"

/* Empty, or ending in a slash. A path cut short here is too long to open in any case. */
static char folder[2 * PATH_MAX];

void stint_output_folder_choose(void)
{
    const int saved_errno = errno;
    const char *wanted = getenv("GPTL_OUTPUT_DIR");
    folder[0] = '\0';
    if (wanted && *wanted) {
        if (wanted[0] != '/' && getcwd(folder, PATH_MAX))
            snprintf(folder + strlen(folder), 2, "/");
        snprintf(folder + strlen(folder), PATH_MAX, "%s/", wanted);
    }
    errno = saved_errno;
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
    for (char *slash = path; has_folder && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (access(path, F_OK) != 0)
            mkdir(path, 0777);
        *slash = '/';
    }
}
