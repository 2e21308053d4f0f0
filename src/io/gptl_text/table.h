/* What GPTL's two text reports have in common. */
#ifndef STINT_IO_GPTL_TEXT_TABLE_H
#define STINT_IO_GPTL_TEXT_TABLE_H

#include <stdio.h>

#include "profile/figures.h"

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

#endif
