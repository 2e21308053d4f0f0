/* What a step costs for each region that ran in it, and what a traced pair costs. */
#include <gptl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "harness.h"

enum { NAMES = 10000 };

static char names[NAMES][32];

static inline void pair(const char *name)
{
    GPTLstart(name);
    GPTLstop(name);
}

static void pairs(int count)
{
    for (int i = 0; i < count; i++)
        pair(names[i]);
}

static int regions;
static bool is_marked;

static void steps(void)
{
    for (int step = 0; step < PAIRS / regions; step++) {
        pairs(regions);
        if (is_marked)
            GPTLstep();
    }
}

/* This includes all that a step does to the starts and stops after it. The other regions ran once,
 * long ago. */
static void step_cost(const char *name, int count)
{
    regions = count;
    GPTLinitialize();
    pairs(NAMES);
    is_marked = true;
    for (int round = 0; round < 5; round++)
        steps();
    measure_added(name, steps, &is_marked);
    GPTLfinalize();
}

static void one_name(void)
{
    for (int i = 0; i < PAIRS; i++)
        pair("dyn");
}

static double peak_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * (double)usage.ru_maxrss;
}

static void trace_cost(void)
{
    setenv("GPTL_TRACE", "1", 1);
    setenv("GPTL_TRACE_CALLS", "2400000", 1); /* ROUNDS * PAIRS */
    const double before = peak_bytes();
    GPTLinitialize();
    const int rounds = measure("traced", one_name);
    if (!is_counting())
        print_result("traced_bytes", (peak_bytes() - before) / (rounds * PAIRS), 24);
    fflush(stdout);
    _Exit(0); /* Nobody wants this trace. */
}

static void million_steps(void)
{
    GPTLinitialize();
    for (int step = 0; step < 1000000; step++) {
        pairs(10);
        GPTLstep();
    }
    GPTLpr_profile("/dev/null");
    GPTLfinalize();
    print_result("million_steps_mb", peak_bytes() / 1e6, 20);
}

int main(int argc, char **argv)
{
    for (int i = 0; i < NAMES; i++)
        snprintf(names[i], sizeof names[i], "phys_column_%05d", i);
    if (argc > 1 && strcmp(argv[1], "trace") == 0)
        trace_cost();

    if (!is_counting())
        million_steps();
    step_cost("step_10", 10);
    step_cost("step_200", 200);
    step_cost("step_10k", NAMES);
    return 0;
}
