/* The signals that end a run, and that it is rescued from. */
#ifndef STINT_CORE_SIGNAL_NAMES_H
#define STINT_CORE_SIGNAL_NAMES_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#include "core/compiler.h"

static const struct fatal_signal {
    int number;
    bool is_crash;
    const char *name;
} stint_fatal_signals[] = {
    {SIGTERM, false, "SIGTERM"}, {SIGINT, false, "SIGINT"},  {SIGXCPU, false, "SIGXCPU"},
    {SIGSEGV, true, "SIGSEGV"},  {SIGBUS, true, "SIGBUS"},   {SIGFPE, true, "SIGFPE"},
    {SIGILL, true, "SIGILL"},    {SIGABRT, true, "SIGABRT"},
};

/* Null for any other. */
static inline const struct fatal_signal *stint_fatal_signal(int number)
{
    for (size_t i = 0; i < COUNT_OF(stint_fatal_signals); i++)
        if (stint_fatal_signals[i].number == number)
            return &stint_fatal_signals[i];
    return NULL;
}

#endif
