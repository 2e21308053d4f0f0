/* Facts about the run: those that the library finds out, and those that the program attaches. */
#ifndef STINT_SESSION_FACTS_H
#define STINT_SESSION_FACTS_H

#include "io/writers.h"
#include "profile/notes.h"

/* Returns 0, or -1 after an error. */
int stint_facts_set(const char *key, const char *value);
void stint_facts_forget(void);
/* All but the date, without malloc. It stops when `visit` returns false, and then does so too. */
typedef bool note_visitor(void *context, enum note_kind kind, const char *key, const char *value);
bool stint_facts_visit(const char *clock, const struct diagnostics *remarks, note_visitor *visit,
                       void *context);

/* Notes them all in a rank's profile. False when memory has run out. */
bool stint_facts_attach(struct profile *profile, const struct process_report *report);

#endif
