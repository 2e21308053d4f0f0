/* Searches `environ` directly, with a copy of the library's variables to fall back on. */
#include "base/environment.h"

#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

enum { KEPT_BYTES = 16384 };

/* This keeps the GPTL_* entries that the process began with, one after another, in case the host
 * calls clearenv. */
static char kept[KEPT_BYTES];
static size_t first_count;

static size_t entry_count(void)
{
    size_t count = 0;
    while (environ && environ[count])
        count++;
    return count;
}

__attribute__((constructor(101))) static void on_load(void)
{
    char *end = kept;
    first_count = entry_count();
    for (size_t i = 0; i < first_count; i++)
        if (stint_begins_with(environ[i], "GPTL_") &&
            strlen(environ[i]) + 1 < (size_t)(kept + sizeof kept - end))
            end = stpcpy(end, environ[i]) + 1;
}

static bool sets(const char *entry, const char *name)
{
    return stint_begins_with(entry, name) && entry[strlen(name)] == '=';
}

char **stint_environment_entry(const char *name)
{
    for (char **entry = environ; entry && *entry; entry++)
        if (sets(*entry, name))
            return entry;
    return NULL;
}

const char *stint_getenv(const char *name)
{
    char **entry = stint_environment_entry(name);
    if (entry)
        return *entry + strlen(name) + 1;
    /* A variable that the program has unset stays unset. But if most of the environment is gone,
     * the program has cleared it for its own reasons, and the first value still holds. */
    for (const char *old = kept; *old && entry_count() < first_count / 2; old += strlen(old) + 1)
        if (sets(old, name))
            return old + strlen(name) + 1;
    return NULL;
}
