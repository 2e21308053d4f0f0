/* Facts about the run: those that the library finds out, and those that the program attaches. */
#ifndef STINT_API_FACTS_H
#define STINT_API_FACTS_H

#include "report/writers.h"

/* Returns 0, or -1 after an error. */
int stint_facts_set(const char *key, const char *value);
void stint_facts_forget(void);
/* Notes them all in a rank's profile. False when memory has run out. */
bool stint_facts_attach(struct profile *profile, uint32_t rank,
                        const struct process_report *report);

#endif
