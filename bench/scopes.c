/* The cost of a scope, beside that of the plain calls. gptl::scope makes the same two calls. */
#include <gptl_scope.h>

#include "harness.h"

static const char *volatile varying = "phys_column_step";

static void scoped(void)
{
    for (int i = 0; i < PAIRS; i++) {
        GPTL_SCOPE("phys_column_step");
    }
}

/* The length is not known when it is compiled. */
static void scoped_by_pointer(void)
{
    for (int i = 0; i < PAIRS; i++) {
        GPTL_SCOPE(varying);
    }
}

static void plain(void)
{
    for (int i = 0; i < PAIRS; i++) {
        GPTLstart("phys_column_step");
        GPTLstop("phys_column_step");
    }
}

int main(void)
{
    static void (*const cases[])(void) = {plain, scoped, scoped_by_pointer};
    double best[] = {1e30, 1e30, 1e30};
    long long calls = 0;
    GPTLinitialize();
    if (is_counting()) {
        count_instructions("scope", scoped, PAIRS);
        count_instructions("scope_by_pointer", scoped_by_pointer, PAIRS);
        return GPTLnum_errors() != 0;
    }
    for (int round = 0; round < 3 * ROUNDS; round++)
        best[round % 3] = lesser(best[round % 3], ns_per_pair(cases[round % 3]));
    print_result("scope", best[1], best[0]);
    print_result("scope_by_pointer", best[2], best[0]);
    GPTLget_count64("phys_column_step", 0, &calls);
    return calls != 3LL * ROUNDS * PAIRS;
}
