/* What an interpreter's front end needs of the library, beside gptl.h and scopes.h. Its programs
 * neither begin a run nor ask for a report. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

struct name;

/* Sees to it that a run is on until the process ends, and that a profile is written then. A worker
 * is a process that the program has started, and gets files of its own. A forked child is always
 * one, and drops its parent's figures here. The call may be repeated. */
EXPORT void stint_interpreter_attach(bool is_worker);
/* The program has had its summary written, so the exit need not write a profile. */
EXPORT void stint_interpreter_note_summary(void);
/* Writes the last reports now, for a process that will end without running its exit handlers. */
EXPORT void stint_interpreter_finish(void);

/* Returns the name with this text, or null after an error. */
EXPORT const struct name *stint_interpreter_name(const char *text, size_t length);

/* These two time a call that holds no place on the stack, and may end on another thread. */
EXPORT void stint_interpreter_begin_span(uint64_t beginning[2]);
EXPORT void stint_interpreter_end_span(const struct name *name, const uint64_t beginning[2]);
