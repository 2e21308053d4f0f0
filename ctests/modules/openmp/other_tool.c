/* An OMPT tool that only says that the runtime has started it. */
#include <stdio.h>

struct tool {
    int (*initialise)(void *find, int device, void *data);
    void (*finalise)(void *data);
    void *data;
};

static int initialise(void *find, int device, void *data)
{
    (void)find, (void)device, (void)data;
    return fputs("the other tool runs\n", stderr) >= 0;
}

static void finalise(void *data)
{
    (void)data;
}

struct tool *ompt_start_tool(unsigned version, const char *runtime);
struct tool *ompt_start_tool(unsigned version, const char *runtime)
{
    static struct tool tool = {initialise, finalise, NULL};
    (void)version, (void)runtime;
    return &tool;
}
