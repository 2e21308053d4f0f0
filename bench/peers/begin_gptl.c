/* GPTL times nothing until it is initialised. Linked to a benchmark, this does that first. */
#include <gptl.h>
#include <stdlib.h>

__attribute__((constructor)) static void begin(void)
{
    const char *clock = getenv("BENCH_CLOCK");
    if ((clock && GPTLsetutr((int)strtol(clock, NULL, 10)) != 0) || GPTLinitialize() != 0)
        abort();
}
