/* This file writes the formats that have a line for each path: CSV and folded stacks. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/exports/formats.h"
#include "io/json/values.h"

/* A name must not look like the format's syntax. A semicolon separates frames, some readers take a
 * line that begins with '#' for a comment, and a number after a space is a second count. */
static void put_frame(const char *text)
{
    for (const char *start = text; *text;) {
        const bool is_special = *text == ';' || (text == start && *text == '#');
        const struct glyph glyph = stint_next_glyph(&text);
        if (glyph.bytes[0] == ' ' && *text != '.' && *text && !text[strspn(text, "0123456789.")]) {
            fputs("\u2423", stdout);
            continue;
        }
        if (is_special)
            printf("\\x%02x", glyph.bytes[0]);
        for (size_t i = 0; !is_special && i < glyph.length; i++)
            putchar_unlocked(glyph.bytes[i]);
    }
}

/* Fills in the names on a line's path, outermost first, and returns how many. A path that is too
 * deep begins with "...". */
static size_t names_on(const struct report *report, const struct line *line,
                       const char *names[MOST_LEVELS])
{
    size_t count = 0;
    for (; line && count < MOST_LEVELS;
         line = line->parent == NO_PARENT ? NULL : &report->view.lines[line->parent])
        names[MOST_LEVELS - ++count] = line_name(report->profile, line);
    if (line)
        names[0] = "...";
    memmove(names, names + MOST_LEVELS - count, count * sizeof *names);
    return count;
}

void write_folded(const struct report *report)
{
    for (const struct line *line = report->view.lines;
         line < report->view.lines + report->view.count; line++) {
        if (!line->row->stats.ns[TIME_SELF])
            continue;
        const char *names[MOST_LEVELS];
        const size_t count = names_on(report, line, names);
        for (size_t i = 0; i < count; i++) {
            put_frame(names[i]);
            putchar_unlocked(i + 1 < count ? ';' : ' ');
        }
        stint_json_integer(stdout, "", line->row->stats.ns[TIME_SELF]);
        putchar_unlocked('\n');
    }
}

/* A spreadsheet takes a cell for a formula by its first character, unless an apostrophe comes
 * before. */
void put_csv_cell(const char *const *texts, size_t count, const char *ending)
{
    const char first = texts[0][strspn(texts[0], " ")];
    fputs(first && strchr("=+-@", first) ? "\"'" : "\"", stdout);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "/" : "", stdout);
        put_escaped(texts[i], "\"", "\"%c");
    }
    printf("%s\"", ending);
}

void put_exact_value(const char *before, enum unit unit, struct value value)
{
    if (unit == UNIT_NUMBER || unit == UNIT_SHARE)
        printf("%s%.9g", before, value.real);
    else if (unit == UNIT_TIME)
        stint_json_seconds(stdout, before, value.whole);
    else
        stint_json_integer(stdout, before, value.whole);
}

/* Writes the values of some columns, or their headings if the line is null. */
static void put_csv_columns(const struct columns *columns, size_t first, size_t end,
                            const struct line *line)
{
    for (const struct column *column = columns->all + first; column < columns->all + end;
         column++) {
        putchar_unlocked(',');
        if (line) {
            const struct value value = value_in(columns, column, line->row);
            if (!value.is_missing)
                put_exact_value("", column->unit, value);
        } else if (column->metric) {
            put_csv_cell(&column->key, 1, column->is_self ? "_self" : "");
        } else {
            fputs(column->key, stdout);
        }
    }
}

void write_csv(const struct report *report)
{
    const struct columns columns = columns_of(report->profile, FOR_PROGRAMS);
    fputs("path,region", stdout);
    put_csv_columns(&columns, 0, columns.first_metric, NULL);
    fputs(",depth,kind", stdout);
    put_csv_columns(&columns, columns.first_metric, columns.first_added, NULL);
    fputs(",parent", stdout);
    put_csv_columns(&columns, columns.first_added, columns.count, NULL);
    putchar_unlocked('\n');
    for (const struct line *line = report->view.lines;
         line < report->view.lines + report->view.count; line++) {
        const char *name = line_name(report->profile, line);
        const char *names[MOST_LEVELS];
        put_csv_cell(names, names_on(report, line, names), "");
        putchar_unlocked(',');
        put_csv_cell(&name, 1, "");
        put_csv_columns(&columns, 0, columns.first_metric, line);
        printf(",%u,%s", line->depth, stint_kind(line->region->kind)->word);
        put_csv_columns(&columns, columns.first_metric, columns.first_added, line);
        putchar_unlocked(',');
        if (line->parent != NO_PARENT)
            stint_json_integer(stdout, "", line->parent);
        put_csv_columns(&columns, columns.first_added, columns.count, line);
        putchar_unlocked('\n');
    }
    free(columns.all);
}
