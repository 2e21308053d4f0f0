/* The text reports and the modules' tables write their names, cells and warnings with these
 * functions. */
#pragma once

#include "base/text.h"
#include "io/writers.h"
#include "report/findings.h"

/* Writes the first lines of a report. The stamp may be null. */
void stint_put_version_and_stamp(FILE *out, const char *stamp);

/* Widens a name column to hold a name after so many blanks. A very long name does not count:
 * it is printed whole, and pushes aside only its own figures. */
void stint_widen_column(size_t *width, size_t indent, const char *name);
void stint_put_name(FILE *out, size_t indent, const char *name, size_t width);
void stint_put_quoted_name(FILE *out, size_t indent, const char *name, size_t width,
                           bool has_quotes);
/* The modules' tables end each line with the region's name. */
void stint_finish_row(FILE *out, const struct profile *profile, const struct row *region);
/* Writes a blank and a count of eight characters. */
void stint_put_calls(FILE *out, uint64_t calls);

/* Writes a blank, then "(rank thread)" or "(rank)". */
void stint_put_location(FILE *out, uint32_t rank, uint32_t thread, bool with_thread);

/* Returns a copy of the metric whose heading has a word before or after it. */
struct metric stint_metric_headed(const struct metric *metric, const char *before,
                                  const char *after);

/* Each cell of a metric begins with a blank. */
void stint_put_metric_heading(FILE *out, const struct metric *metric);
/* The value is in the metric's own unit. */
void stint_put_metric(FILE *out, const struct metric *metric, double value);
void stint_put_missing_metric(FILE *out, const struct metric *metric);

void stint_put_error_warning(FILE *out, uint64_t errors);
void stint_put_remark(FILE *out, const char *text);
/* Says why an irregular region is marked, unless enough have been listed; counts it in *marked. */
void stint_put_mark_warning(FILE *out, const char *where, const char *name, const struct kind *kind,
                            const uint64_t count[COUNT_KINDS], size_t *marked);
void stint_put_unlisted_marks(FILE *out, size_t marked);
