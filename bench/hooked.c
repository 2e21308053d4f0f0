/* One call of a brief function under -finstrument-functions, whose instructions are counted.
 * usage: hooked CASE */
#include "harness.h"

static int rounds;

static __attribute__((noinline)) void leaf(void)
{
    sink = 1;
}

static void calls(void)
{
    for (int i = rounds * PAIRS; i > 0; i--)
        leaf();
}

int main(int argc, char **argv)
{
    /* On each path, the gap between timed calls takes this long to grow to its full length. */
    rounds = 7;
    count_instructions("warm_up", calls, rounds * PAIRS);
    rounds = 1;
    count_instructions(argc > 1 ? argv[1] : "hook", calls, PAIRS);
    return 0;
}
