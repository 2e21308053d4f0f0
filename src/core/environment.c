#include "core/environment.h"

#include <string.h>
#include <unistd.h>

char **stint_environment_entry(const char *name)
{
    const size_t length = strlen(name);
    for (char **entry = environ; entry && *entry; entry++)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return entry;
    return NULL;
}

const char *stint_getenv(const char *name)
{
    char **entry = stint_environment_entry(name);
    return entry ? *entry + strlen(name) + 1 : NULL;
}
