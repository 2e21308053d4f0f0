/* The cost of one pair through the climate dialect's Fortran symbols, with a prefix set. */
#include <gptl.h>

#include "harness.h"

void external_pairs(int pairs);

static void prefixed(void)
{
    external_pairs(PAIRS);
}

int main(void)
{
    int calls = 0;
    int is_on = 0;
    double seconds = 0;
    long long none = 0;
    if (GPTLsetutr(GPTLmpiwtime) != 0 || GPTLinitialize() != 0 || GPTLprefix_set("a:") != 0)
        return 2;
    const int made = measure("climate_prefixed", prefixed) * PAIRS;
    GPTLquery("phys_column_step", 0, &calls, &is_on, &seconds, &seconds, &seconds, &none, 0);
    return calls != made;
}
