/* These are the instrumented functions that the tests of the hooks call. */
#include "subjects.h"

void pass(uint64_t ns);

void leaf(uint64_t ns)
{
    pass(ns);
}

void outer(void (*body)(void))
{
    body();
}

void inner(void (*body)(void))
{
    body();
}

void descend(int depth, void (*body)(void)) // NOLINT(misc-no-recursion)
{
    pass(1000000);
    if (depth > 1)
        descend(depth - 1, body);
    else
        body();
}
