/* For literals.sh. With NAME defined this is a library that has one literal. Otherwise it is a
 * program that says which names count as constant, and times the literals of its plug-ins. */
#ifdef NAME

const char *FUNCTION(void);

const char *FUNCTION(void)
{
    return NAME;
}

#else

#include <dlfcn.h>
#include <gptl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/constant_memory.h"

/* It is weak, so that the program need not name its library. */
__attribute__((weak)) const char *far_name(void);

/* The pointer has the loader write to this, and protect it afterwards. */
static const struct {
    char name[16];
    void *(*pointer)(size_t);
} relocated = {"relocated", malloc};

static void try_name(const char *name)
{
    long long calls = 0;
    for (int call = 0; call < 1000; call++) {
        GPTLstart(name);
        GPTLstop(name);
    }
    GPTLget_count64(name, 0, &calls);
    printf("%s %s %lld\n", name, stint_is_constant(name, strlen(name)) ? "constant" : "changeable",
           calls);
}

static const char *name_in(void *plugin)
{
    const char *(*name)(void) = NULL;
    *(void **)&name = plugin ? dlsym(plugin, "plugin_name") : NULL;
    if (!name)
        exit(2);
    return name();
}

/* Each is shorter than the one that is expected, and has its allocation to itself. */
static void try_short_allocations(void)
{
    for (int length = 33; length > 0; length--) {
        char *name = memset(malloc((size_t)length + 1), 'n', (size_t)length);
        name[length] = '\0';
        for (int call = 0; call < 6; call++) {
            GPTLstart(name);
            GPTLstop(name);
        }
        free(name);
    }
}

int main(int argc, char **argv)
{
    /* The first plug-in is there already when the library looks for constant memory. */
    void *plugin = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;
    stint_constant_memory_find();
    GPTLinitialize();
    try_name("own");
    try_name(far_name());
    try_name(relocated.name);
    try_short_allocations();
    const char *earlier = NULL;
    for (int i = 1; i < argc; i++) {
        plugin = i == 1 ? plugin : dlopen(argv[i], RTLD_NOW);
        if (name_in(plugin) == earlier)
            puts("the address was used again");
        earlier = name_in(plugin);
        try_name(earlier);
        dlclose(plugin);
    }
    return GPTLnum_errors();
}

#endif
