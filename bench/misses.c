/* How much of a brief region's wait for memory each clock sees. The region makes 8 loads that miss
 * the caches, each of which needs the one before. The figure is what the loop takes for each turn,
 * and it is set against what the region reports. */
#include <gptl.h>

#define SHORTER_ROUNDS 4
#include "harness.h"

enum { LINES = 1 << 21, LOADS = 8 };

static struct {
    _Alignas(64) uint32_t next;
} lines[LINES];

static void try_clock(const char *name, int clock)
{
    static uint32_t at;
    double seconds = 0;
    GPTLsetutr(clock);
    GPTLinitialize();
    uint32_t line = at;
    const double began = now_ns();
    for (int turn = 0; turn < PAIRS; turn++) {
        GPTLstart("misses");
        for (int load = 0; load < LOADS; load++)
            line = *(volatile uint32_t *)&lines[line].next;
        GPTLstop("misses");
    }
    at = line;
    const double loop_ns = now_ns() - began;
    GPTLget_wallclock("misses", 0, &seconds);
    print_result(name, loop_ns / PAIRS, 1e9 * seconds / PAIRS);
    GPTLfinalize();
}

int main(void)
{
    /* This generator visits every line before it repeats. */
    for (uint32_t i = 0; i < LINES; i++)
        lines[i].next = (i * 1664525U + 1013904223U) % LINES;
    try_clock("misses_nanotime", GPTLnanotime);
    try_clock("misses_ordered", GPTLordered);
    return 0;
}
