#include "core/launch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/compiler.h"

/* The environment holds this very text, so a claim is one store, which any thread may make. */
static char claim[] = CLAIM_VARIABLE "=0";
static long long first_process, began_ns;
static bool is_guest;

bool stint_launch_read(void)
{
    const char *launch = getenv(LAUNCH_VARIABLE);
    const char *claimed = getenv(CLAIM_VARIABLE);
    char *rest = NULL;
    first_process = launch ? strtoll(launch, &rest, 10) : 0;
    began_ns = rest && *rest == ':' ? strtoll(rest + 1, NULL, 10) : 0;
    /* A process that has called exec is its own heir. */
    is_guest = began_ns && claimed && strcmp(claimed, "1") == 0 && !stint_is_first_process();
    if (began_ns && !is_guest)
        putenv(claim); // NOLINT(cert-pos34-c): it is static.
    return began_ns != 0;
}

bool stint_is_launched(void)
{
    return began_ns != 0;
}

bool stint_is_first_process(void)
{
    return first_process == getpid();
}

void stint_launch_claim(void)
{
    STORE(claim[sizeof claim - 2], '1');
}

bool stint_is_claimed(void)
{
    return LOAD(claim[sizeof claim - 2]) == '1';
}

bool stint_is_guest(void)
{
    return is_guest;
}

bool stint_was_written_since_launch(const struct stat *file)
{
    return began_ns && file->st_mtim.tv_sec * 1000000000LL + file->st_mtim.tv_nsec >= began_ns;
}
