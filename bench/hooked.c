/* One call of a brief function under -finstrument-functions, whose instructions are counted.
 * usage: hooked CASE */
#include "harness.h"

static __attribute__((noinline)) void leaf(void)
{
    sink = 1;
}

static void calls(void)
{
    for (int i = 0; i < PAIRS; i++)
        leaf();
}

int main(int argc, char **argv)
{
    /* The gap between timed calls takes this long to grow to its full length. */
    for (int round = 0; round < 7; round++)
        calls();
    measure(argc > 1 ? argv[1] : "hook", calls);
    return 0;
}
