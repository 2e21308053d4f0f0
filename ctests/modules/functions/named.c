/* Calls functions of every kind, then `entry` in each library that it is given. */
#include <dlfcn.h>

#include "shared.h"

static int helper(void)
{
    return twice(1);
}

int main(int argc, char **argv)
{
    int sum = helper() + in_other_file() + in_library();
    for (int i = 1; i < argc; i++) {
        void *library = dlopen(argv[i], RTLD_NOW);
        int (*entry)(void) = 0;
        *(void **)&entry = library ? dlsym(library, "entry") : 0;
        sum += entry ? entry() : 100;
        if (library)
            dlclose(library);
    }
    return sum != 8 + argc;
}
