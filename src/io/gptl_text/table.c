#include "io/gptl_text/table.h"

#include <inttypes.h>

#include "base/text.h"

enum { LONGEST_ALIGNED_NAME = 64, CALLS_SHOWN_IN_FULL = 1000000 };

void stint_put_version_line(FILE *out)
{
    fputs("GPTL version info: " STINT_INTERFACE_VERSION " (Stint " PACKAGE_VERSION ")\n", out);
}

void stint_put_blanks(FILE *out, size_t count)
{
    while (count-- > 0)
        putc_unlocked(' ', out);
}

void stint_widen_column(size_t *width, size_t indent, const char *name)
{
    const size_t columns = stint_text_columns(name);
    if (columns <= LONGEST_ALIGNED_NAME && indent + columns > *width)
        *width = indent + columns;
}

void stint_put_quoted_name(FILE *out, size_t indent, const char *name, size_t width,
                           bool has_quotes)
{
    stint_put_blanks(out, indent);
    fputs(has_quotes ? "\"" : "", out);
    const size_t used = indent + stint_put_text(out, name) + (has_quotes ? 2 : 0);
    fputs(has_quotes ? "\"" : "", out);
    stint_put_blanks(out, used < width ? width - used : 0);
}

void stint_put_name(FILE *out, size_t indent, const char *name, size_t width)
{
    stint_put_quoted_name(out, indent, name, width, false);
}

void stint_put_calls(FILE *out, uint64_t calls)
{
    if (calls < CALLS_SHOWN_IN_FULL)
        fprintf(out, " %8" PRIu64, calls);
    else
        fprintf(out, " %8.1e", (double)calls);
}

void stint_put_location(FILE *out, uint32_t rank, uint32_t thread, bool with_thread)
{
    fprintf(out, " (%6u", rank);
    if (with_thread)
        fprintf(out, " %5u", thread);
    fputc(')', out);
}
