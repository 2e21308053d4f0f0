/* What GPTL's two text reports have in common. */
#ifndef STINT_REPORT_TABLE_H
#define STINT_REPORT_TABLE_H

#include <stdio.h>

#include "profile/figures.h"

enum { WARNINGS_LISTED = 20 };

void stint_put_version_line(FILE *out);
void stint_put_blanks(FILE *out, size_t count);

/* Widens a name column to hold a name after so many blanks. A very long name does not count:
 * it is printed whole, and pushes aside only its own figures. */
void stint_widen_column(size_t *width, size_t indent, const char *name);
void stint_put_name(FILE *out, size_t indent, const char *name, size_t width);
void stint_put_quoted_name(FILE *out, size_t indent, const char *name, size_t width,
                           bool has_quotes);
/* A blank and eight characters. */
void stint_put_calls(FILE *out, uint64_t calls);

/* A blank, then "(rank thread)" or "(rank)". */
void stint_put_location(FILE *out, uint32_t rank, uint32_t thread, bool with_thread);

void stint_put_error_warning(FILE *out, uint64_t errors);
void stint_put_mistake(FILE *out, const char *prefix, const char *text, uint64_t count);
void stint_put_remark(FILE *out, const char *text);
/* Says why an irregular region is marked, unless enough have been listed; counts it in *marked. */
void stint_put_mark_warning(FILE *out, const char *where, const char *name, enum name_kind kind,
                            const uint64_t count[COUNT_KINDS], size_t *marked);
void stint_put_unlisted_marks(FILE *out, size_t marked);

#endif
