/* This file has a static function whose name another file uses too. */
#include "shared.h"

static int helper(void)
{
    return twice(1);
}

int in_other_file(void)
{
    return helper() + helper() + helper();
}
