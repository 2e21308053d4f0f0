#include "session/launch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"
#include "base/environment.h"
#include "session/identity.h"

/* The environment holds this very text, so a claim is one store, which any thread may make. */
static char entry[sizeof LAUNCH_VARIABLE + 64] = "0";
static char *claim = entry;
static long long first_process, began_ns;
static bool is_child;

bool stint_launch_read(void)
{
    static bool is_read;
    if (is_read)
        return began_ns != 0;
    is_read = true;
    const char *launch = stint_getenv(LAUNCH_VARIABLE);
    char *rest = NULL;
    first_process = launch ? strtoll(launch, &rest, 10) : 0;
    began_ns = rest && *rest == ':' ? strtoll(rest + 1, &rest, 10) : 0;
    /* A process that has called exec is its own heir. */
    is_child = began_ns && strcmp(rest, ":1") == 0 && !stint_is_first_process();
    if (began_ns && !is_child) {
        const int length =
            snprintf(entry, sizeof entry, LAUNCH_VARIABLE "=%lld:%lld:0", first_process, began_ns);
        claim = entry + length - 1;
        *stint_environment_entry(LAUNCH_VARIABLE) = entry;
    }
    stint_identity_begin();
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
    STORE(*claim, '1');
}

bool stint_is_claimed(void)
{
    return LOAD(*claim) == '1';
}

bool stint_is_child(void)
{
    return is_child;
}

struct launch stint_launch(void)
{
    return (struct launch){(uint32_t)first_process, (uint64_t)began_ns};
}
