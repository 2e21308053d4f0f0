/* Loads each library privately, as Python does, and calls its run_all. After "global" the next one
 * is made visible to all, and after "close" the last one is unloaded. It has no OpenMP of its own.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    enum { MOST = 8 };
    void (*runs[MOST])(void);
    void *library = NULL;
    int count = 0;
    int scope = RTLD_LOCAL;
    for (int i = 1; i < argc && count < MOST; i++) {
        if (strcmp(argv[i], "global") == 0) {
            scope = RTLD_GLOBAL;
        } else if (strcmp(argv[i], "close") == 0 && count > 0) {
            runs[--count]();
            dlclose(library);
        } else if ((library = dlopen(argv[i], RTLD_NOW | scope))) {
            *(void **)&runs[count++] = dlsym(library, "run_all");
        } else {
            fprintf(stderr, "%s\n", dlerror());
            return 1;
        }
    }
    for (int i = 0; i < count; i++)
        runs[i]();
    return 0;
}
