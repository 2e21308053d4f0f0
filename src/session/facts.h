/* Collects the notes about a run: those that the library finds out, and the facts that the user
 * gives. */
#pragma once

#include "io/writers.h"
#include "profile/notes.h"

/* Sets or replaces a fact. Returns 0, or -1 after an error. */
int stint_facts_set(const char *key, const char *value);
void stint_facts_forget(void);
/* stint_facts_visit passes every note but the date to a visitor, without using malloc. If the
 * visitor returns false, it stops and returns false too. */
typedef bool note_visitor(void *context, enum note_kind kind, const char *key, const char *value);
bool stint_facts_visit(const char *clock, const struct diagnostics *remarks, note_visitor *visit,
                       void *context);

/* Adds all the notes to a rank's profile. Returns false when memory has run out. */
bool stint_facts_attach(struct profile *profile, const struct process_report *report);
