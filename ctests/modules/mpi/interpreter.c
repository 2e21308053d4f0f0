/* A host that loads its extensions as Python does. Each argument is a library to load privately, or
 * with a + in front globally; or a function to call in the library that was named last. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    void *library = NULL;
    for (int i = 1; i < argc; i++) {
        if (strstr(argv[i], ".so")) {
            const int is_global = argv[i][0] == '+';
            library =
                dlopen(argv[i] + is_global, RTLD_NOW | (is_global ? RTLD_GLOBAL : RTLD_LOCAL));
            if (!library)
                return puts(dlerror());
        } else if (((int (*)(void))dlsym(library, argv[i]))() != 0) {
            return printf("%s failed\n", argv[i]);
        }
    }
    return 0;
}
