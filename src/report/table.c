/* This file measures a table's columns, fits them to the terminal, and prints them. */
#include "report/table.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/failure.h"
#include "base/text.h"

enum {
    GAP = 2,
    MARK_COLUMNS = 2,
    NARROWEST_NAMES = 24,
    WIDEST_ALIGNED_NAMES = 72,
    DEEPEST_INDENT = 24
};

size_t terminal_width(void)
{
    struct winsize size = {0};
    if (!isatty(STDOUT_FILENO))
        return SIZE_MAX;
    const char *columns = getenv("COLUMNS");
    const long wanted = columns ? strtol(columns, NULL, 10) : 0;
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    const size_t measured = size.ws_col ? size.ws_col : 80;
    return stint_max(wanted > 0 ? (size_t)wanted : measured, 2 * NARROWEST_NAMES - 8);
}

void put_style(enum style style)
{
    static const char *const codes[] = {"\033[0m", "\033[1m", "\033[2m", "\033[31m", "\033[32m"};
    static int has_colour = -1;
    if (has_colour < 0) {
        const char *refusal = getenv("NO_COLOR");
        const char *terminal = getenv("TERM");
        has_colour = isatty(STDOUT_FILENO) && !(refusal && *refusal) &&
                     !(terminal && strcmp(terminal, "dumb") == 0);
    }
    if (has_colour)
        fputs(codes[style], stdout);
}

struct quantity cell_text(const char *format, ...)
{
    struct quantity cell;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cell.text, sizeof cell.text, format, arguments);
    va_end(arguments);
    return cell;
}

struct quantity shown_in(enum unit unit, double value)
{
    if (unit == UNIT_SHARE)
        return cell_text(value < 1e4 ? "%.1f%%" : "%.2g%%", 100 * value);
    if (unit == UNIT_RANK)
        return cell_text("%.0f", value);
    if (unit == UNIT_TIME)
        return stint_duration(value);
    return unit == UNIT_BYTES ? stint_size(value) : stint_number(value);
}

static bool has_utf8(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (locale && *locale)
            return strcasestr(locale, "UTF-8") || strcasestr(locale, "utf8");
    }
    return false;
}

const char *plot_block(double value, double highest)
{
    enum { LEVELS = 8 };
    static const char *const blocks[2][LEVELS] = {
        {"_", ".", ",", "-", "=", "+", "*", "#"},
        {"\u2581", "\u2582", "\u2583", "\u2584", "\u2585", "\u2586", "\u2587", "\u2588"}};
    return value > 0 ? blocks[has_utf8()][(int)((LEVELS - 0.001) * (value / highest))] : " ";
}

void put_wrapped(const char *text)
{
    const size_t width = terminal_width();
    for (size_t used = 0; *text;) {
        const size_t length = 1 + strcspn(text + 1, " \n");
        if (*text == ' ' && used > 0 && used + length > width) {
            fputs("\n  ", stdout);
            used = 2;
        }
        used = *text == '\n' ? length - 1 : used + length;
        fwrite(text, 1, length, stdout);
        text += length;
    }
}

static size_t indent_of(const struct table_row *row, size_t width)
{
    return stint_min(2 * stint_min(row->depth, DEEPEST_INDENT), width / 2);
}

/* A name that does not fit a terminal is cut. Elsewhere it pushes its own row out of line. */
static void put_name(const struct table_row *row, size_t width, bool may_cut)
{
    size_t used = indent_of(row, may_cut ? width : SIZE_MAX);
    const bool is_cut = may_cut && used + stint_text_columns(row->name) > width;
    printf("%c ", row->mark ? row->mark : ' ');
    stint_put_blanks(stdout, used);
    for (const char *rest = row->name; *rest;) {
        const struct glyph glyph = stint_next_glyph(&rest);
        if (is_cut && used + glyph.columns + 3 > width)
            break;
        fwrite(glyph.bytes, 1, glyph.length, stdout);
        used += glyph.columns;
    }
    fputs(is_cut ? "..." : "", stdout);
    stint_put_blanks(stdout, stint_elapsed(used + (is_cut ? 3 : 0), width));
}

static void put_cell(const char *text, size_t width)
{
    stint_put_blanks(stdout, GAP + width - stint_text_columns(text));
    stint_put_text(stdout, text);
}

/* Sets the width of each column of figures, and returns the width of the names. */
static size_t measure(const struct table *table, struct quantity *cells, size_t *widths)
{
    size_t names = strlen(table->name_heading);
    for (size_t column = 0; column < table->column_count; column++)
        widths[column] = stint_text_columns(table->headings[column]);
    for (size_t i = 0; i < table->row_count; i++) {
        const struct table_row row = table->fill(table->context, i, cells);
        names = stint_max(names, stint_min(indent_of(&row, SIZE_MAX) + stint_text_columns(row.name),
                                           WIDEST_ALIGNED_NAMES));
        for (size_t column = 0; column < table->column_count; column++)
            widths[column] = stint_max(widths[column], strlen(cells[column].text));
    }
    return names;
}

void put_table(const struct table *table)
{
    struct quantity *cells = allocate(table->column_count, sizeof *cells);
    size_t *widths = allocate(table->column_count, sizeof *widths);
    size_t names = measure(table, cells, widths);
    const size_t width = terminal_width();
    size_t shown = 0;
    size_t used = MARK_COLUMNS;
    while (shown < table->column_count &&
           (shown == 0 || used + GAP + widths[shown] + stint_min(names, NARROWEST_NAMES) <= width))
        used += GAP + widths[shown++];
    names =
        stint_min(names, stint_max(stint_elapsed(used, width == SIZE_MAX ? INT32_MAX : width), 8));

    put_style(STYLE_BOLD);
    put_name(&(struct table_row){.name = table->name_heading}, names, width != SIZE_MAX);
    for (size_t column = 0; column < shown; column++)
        put_cell(table->headings[column], widths[column]);
    put_style(STYLE_PLAIN);
    putchar('\n');
    for (size_t i = 0; i < table->row_count; i++) {
        const struct table_row row = table->fill(table->context, i, cells);
        if (row.style != STYLE_PLAIN)
            put_style(row.style);
        put_name(&row, names, width != SIZE_MAX);
        for (size_t column = 0; column < shown; column++)
            put_cell(cells[column].text, widths[column]);
        if (row.style != STYLE_PLAIN)
            put_style(STYLE_PLAIN);
        putchar('\n');
    }
    if (shown < table->column_count)
        put_wrapped(
            cell_text("%zu more column(s) do not fit.\n", table->column_count - shown).text);
    free(cells);
    free(widths);
}
