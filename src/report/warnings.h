/* The warnings at the top of a text report. */
#ifndef STINT_REPORT_WARNINGS_H
#define STINT_REPORT_WARNINGS_H

#include <stdio.h>

#include "profile/figures.h"

void stint_put_error_warning(FILE *out, uint64_t errors);
void stint_put_mistake(FILE *out, const char *prefix, const char *text, uint64_t count);
void stint_put_remark(FILE *out, const char *text);
/* Says why an irregular region is marked, unless enough have been listed; counts it in *marked. */
void stint_put_mark_warning(FILE *out, const char *where, const char *name, const struct kind *kind,
                            const uint64_t count[COUNT_KINDS], size_t *marked);
void stint_put_unlisted_marks(FILE *out, size_t marked);

#endif
