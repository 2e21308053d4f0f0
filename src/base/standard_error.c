#include "base/standard_error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static struct stat first;
static bool is_known, was_open;

void stint_adopt_stderr(void)
{
    const int saved_errno = errno;
    /* A descriptor that exec would close cannot have come through exec. */
    was_open = fcntl(STDERR_FILENO, F_GETFD) == 0 && fstat(STDERR_FILENO, &first) == 0;
    is_known = true;
    errno = saved_errno;
}

/* Another constructor may need the answer before this one has run. */
__attribute__((constructor(101))) static void adopt_once(void)
{
    if (!is_known)
        stint_adopt_stderr();
}

bool stint_has_first_stderr(void)
{
    const int saved_errno = errno;
    struct stat now;
    adopt_once();
    const bool is_same = was_open && fstat(STDERR_FILENO, &now) == 0 &&
                         now.st_dev == first.st_dev && now.st_ino == first.st_ino;
    errno = saved_errno;
    return is_same;
}
