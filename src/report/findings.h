/* The few things in a profile that its reader should know first. */
#ifndef STINT_REPORT_FINDINGS_H
#define STINT_REPORT_FINDINGS_H

#include "io/writers.h"

enum { NAME_COLUMNS_IN_FINDINGS = 60 };

/* One line: the time, the ranks and threads. */
void stint_put_headline(FILE *out, const struct profile *profile);
/* A line for each finding, and for each warning, after the prefix. C++ names are short. */
void stint_put_findings(FILE *out, const struct profile *profile, const char *prefix);
/* The same, with the names just as the profile has them. */
void stint_put_findings_as_named(FILE *out, const struct profile *profile, const char *prefix);

#endif
