/* A program, and with -DLIBRARY a library for it, that do their work at the edges of a process's
 * life.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef LIBRARY

static void at_exit(void)
{
    puts("exit handler");
}

__attribute__((constructor)) static void constructor(void)
{
    atexit(at_exit);
}

__attribute__((destructor)) static void destructor(void)
{
    puts("destructor");
}

#endif

#ifndef NO_IFUNC
static int plain_answer(void)
{
    return 42;
}

__attribute__((used)) static int (*resolver(void))(void)
{
    return plain_answer;
}

/* Clang exports a static one, which the library and the program would then share. */
int answer(void) __attribute__((ifunc("resolver"), visibility("hidden")));
/* This has the resolver run while the loader is relocating. */
static int (*volatile const chosen)(void) = answer;
#else
#define chosen() 42
#endif

#ifdef LIBRARY

int ask_library(void)
{
    return chosen();
}

#else

static char *volatile block;

__attribute__((noinline)) static void work(const char *scene)
{
    block = malloc(8);
    if (strcmp(scene, "overruns") == 0)
        block[strlen(scene)] = 1;
    if (strcmp(scene, "leaks") != 0)
        free(block);
    for (int i = 0; i < 16 && strcmp(scene, "leaks") == 0; i++)
        block = malloc(8);
    printf("%d\n", chosen());
}

int main(int argc, char **argv)
{
    work(argc > 1 ? argv[1] : "");
}

#endif
