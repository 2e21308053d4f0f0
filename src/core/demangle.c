#include "core/demangle.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *(*demangle)(const char *symbol, char *buffer, size_t *size, int *status);

static void find_demangler(void)
{
    void *symbol = dlsym(RTLD_DEFAULT, "__cxa_demangle");
    void *library = symbol ? NULL : dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_LOCAL);
    *(void **)&demangle = library ? dlsym(library, "__cxa_demangle") : symbol;
}

char *stint_demangle_cxx(const char *symbol)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int status = 0;
    if (strncmp(symbol, "_Z", 2) != 0)
        return NULL; /* It would take a function called "f" for the type float. */
    pthread_once(&once, find_demangler);
    return demangle ? demangle(symbol, NULL, NULL, &status) : NULL;
}

char *stint_demangle(const char *symbol)
{
    /* What follows marks a version, or a copy that the compiler made. */
    char *plain = strndup(symbol, 1 + strcspn(symbol + 1, ".@"));
    char *name = plain ? stint_demangle_cxx(plain) : NULL;
    const char *gfortran_mark =
        plain && strncmp(plain, "__", 2) == 0 ? strstr(plain + 2, "_MOD_") : NULL;
    if (gfortran_mark && !name &&
        asprintf(&name, "%.*s::%s", (int)(gfortran_mark - plain - 2), plain + 2,
                 gfortran_mark + strlen("_MOD_")) < 0)
        name = NULL;
    if (!name)
        return plain;
    free(plain);
    return name;
}
