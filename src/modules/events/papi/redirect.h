/* Putting a function of this library between the loaded modules and one of another library. Unlike
 * exporting its name, this does not depend on the order of linking, and touches no program that has
 * no use for it. */
#ifndef STINT_MODULES_EVENTS_PAPI_REDIRECT_H
#define STINT_MODULES_EVENTS_PAPI_REDIRECT_H

#include <stddef.h>

struct redirection {
    const char *symbol;
    void (*function)(void);
};

/* For the modules that are loaded now. It may be repeated. */
void stint_redirect(const struct redirection *redirections, size_t count);

#endif
