/* The files that define GPTL's functions include this, so that all that the public header declares
 * is exported. */
#pragma once

#pragma GCC visibility push(default)
#include "gptl.h"
#pragma GCC visibility pop

#include "base/messages.h"

static inline int stint_null_argument(const char *function)
{
    return stint_error("%s was given a null pointer", function);
}
