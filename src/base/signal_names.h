/* These are the signals that end a run, and at which the library saves its figures. */
#pragma once

#include <signal.h>
#include <stddef.h>

#include "base/compiler.h"

enum signal_kind {
    SIGNAL_TO_END,
    SIGNAL_OF_CRASH,
    /* Flux and LSF send these at a time limit, but a program that handles one has its own use. */
    SIGNAL_OF_ANY_USE
};

static const struct fatal_signal {
    int number;
    enum signal_kind kind;
    const char *name;
} stint_fatal_signals[] = {
    {SIGTERM, SIGNAL_TO_END, "SIGTERM"},     {SIGINT, SIGNAL_TO_END, "SIGINT"},
    {SIGXCPU, SIGNAL_TO_END, "SIGXCPU"},     {SIGSEGV, SIGNAL_OF_CRASH, "SIGSEGV"},
    {SIGBUS, SIGNAL_OF_CRASH, "SIGBUS"},     {SIGFPE, SIGNAL_OF_CRASH, "SIGFPE"},
    {SIGILL, SIGNAL_OF_CRASH, "SIGILL"},     {SIGABRT, SIGNAL_OF_CRASH, "SIGABRT"},
    {SIGALRM, SIGNAL_OF_ANY_USE, "SIGALRM"}, {SIGUSR2, SIGNAL_OF_ANY_USE, "SIGUSR2"},
};

/* Returns null for a signal that is not in the table. */
static inline const struct fatal_signal *stint_fatal_signal(int number)
{
    for (size_t i = 0; i < COUNT_OF(stint_fatal_signals); i++)
        if (stint_fatal_signals[i].number == number)
            return &stint_fatal_signals[i];
    return NULL;
}
