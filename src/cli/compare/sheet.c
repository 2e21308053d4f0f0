/* This file writes a sheet in each of its formats. */
#include "cli/compare/sheet.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/exports/formats.h"

struct cell number_cell(enum cell_kind kind, double value)
{
    return (struct cell){isfinite(value) ? kind : CELL_NONE, value, NULL};
}

struct cell owned_cell(char *text)
{
    return (struct cell){text ? CELL_TEXT : CELL_NONE, 0, text};
}

struct cell text_cell(const char *text)
{
    return owned_cell(text ? text_of("%s", text) : NULL);
}

struct quantity shown(enum cell_kind kind, double value)
{
    const char *sign = value > 0 ? "+" : "-";
    switch (isnan(value) ? CELL_NONE : kind) {
    case CELL_NUMBER:
        return stint_number(value);
    case CELL_TIME:
        return stint_duration(value);
    case CELL_TIME_CHANGE:
        return cell_text("%s%s", value == 0 ? "" : sign, stint_duration(fabs(value)).text);
    case CELL_SHARE_CHANGE:
        return cell_text("%+.1f%%", 100 * value);
    default:
        return cell_text("-");
    }
}

bool is_for_people(enum sheet_format format)
{
    return format == SHEET_TEXT || format == SHEET_MARKDOWN;
}

/* This holds a sheet while it is written, with the cells of the current row. */
struct writing {
    const struct sheet *sheet;
    struct cell *cells;
    const char **headings; /* Only the columns that people see have one here. */
    size_t heading_count;
};

static void clear_cells(const struct writing *writing)
{
    for (size_t i = 0; i < writing->sheet->column_count; i++) {
        free(writing->cells[i].text);
        writing->cells[i] = (struct cell){CELL_NONE, 0, NULL};
    }
}

static struct table_row take_row(const struct writing *writing, size_t row)
{
    clear_cells(writing);
    return writing->sheet->fill(writing->sheet->context, row, writing->cells);
}

static struct table_row fill_for_text(const void *context, size_t number, struct quantity *figures)
{
    const struct writing *writing = context;
    struct table_row row = take_row(writing, number);
    for (size_t i = 0; i < writing->sheet->column_count; i++) {
        const struct cell *cell = &writing->cells[i];
        if (!writing->sheet->columns[i].heading)
            continue;
        if (!row.name)
            row.name = cell->text;
        else
            *figures++ = cell->text ? cell_text("%s", cell->text) : shown(cell->kind, cell->value);
    }
    return row;
}

static void put_plain(const char *text)
{
    stint_put_text(stdout, text);
}

static void put_lines(const struct texts *sentences, const char *prefix,
                      void (*put)(const char *text))
{
    for (size_t i = 0; i < sentences->count; i++) {
        fputs(prefix, stdout);
        put(sentences->all[i]);
        putchar('\n');
    }
}

static void write_as_text(const struct writing *writing)
{
    const struct sheet *sheet = writing->sheet;
    put_lines(&sheet->opening, "", put_plain);
    put_lines(&sheet->warnings, "Warning: ", put_plain);
    putchar('\n');
    if (sheet->row_count)
        put_table(&(struct table){writing->headings[0], writing->headings + 1,
                                  writing->heading_count - 1, sheet->row_count, fill_for_text,
                                  writing});
    put_lines(&sheet->closing, "", put_plain);
}

/* A name must not become emphasis, a link, a tag, or a mention of someone. */
static void put_markdown(const char *text)
{
    for (unsigned char previous = 0; *text;) {
        const struct glyph glyph = stint_next_glyph(&text);
        const char first = glyph.bytes[0];
        const bool is_within_word = first == '_' && isalnum(previous) && isalnum(*text & 0x7f);
        if (first == '<' || first == '>' || first == '&') {
            fputs(first == '<' ? "&lt;" : first == '>' ? "&gt;" : "&amp;", stdout);
        } else {
            fputs(strchr("\\`*_[]|~$#", first) && !is_within_word ? "\\" : "", stdout);
            fwrite(glyph.bytes, 1, glyph.length, stdout);
            fputs(first == '@' ? "&#8203;" : "", stdout);
        }
        previous = (unsigned char)first;
    }
}

static void put_markdown_cell(const char *text)
{
    putchar(' ');
    put_markdown(text);
    fputs(" |", stdout);
}

static void put_markdown_table(const struct writing *writing)
{
    const struct sheet *sheet = writing->sheet;
    fputs("\n| |", stdout);
    for (size_t i = 0; i < writing->heading_count; i++)
        put_markdown_cell(writing->headings[i]);
    fputs("\n|---|", stdout);
    for (size_t i = 0; i < writing->heading_count; i++)
        fputs(i ? "--:|" : "---|", stdout);
    for (size_t row = 0; row < sheet->row_count; row++) {
        fputs(take_row(writing, row).mark ? "\n| **!** |" : "\n| |", stdout);
        for (size_t i = 0; i < sheet->column_count; i++) {
            const struct cell *cell = &writing->cells[i];
            if (sheet->columns[i].heading)
                put_markdown_cell(cell->text ? cell->text : shown(cell->kind, cell->value).text);
        }
    }
    putchar('\n');
}

/* The conclusion comes before the table, since a pull request's reader may go no further. */
static void write_as_markdown(const struct writing *writing)
{
    const struct sheet *sheet = writing->sheet;
    put_lines(&sheet->opening, "- ", put_markdown);
    put_lines(&sheet->warnings, "- **Warning:** ", put_markdown);
    put_lines(&sheet->closing, "- ", put_markdown);
    if (sheet->row_count)
        put_markdown_table(writing);
}

static void put_number(const struct cell *cell)
{
    if (cell->kind == CELL_SWITCH)
        fputs(cell->value != 0 ? "true" : "false", stdout);
    else if (cell->kind == CELL_TIME || cell->kind == CELL_TIME_CHANGE)
        printf("%.9f", cell->value / 1e9);
    else
        printf(cell->value == floor(cell->value) ? "%.0f" : "%.9g", cell->value);
}

static void write_as_csv(const struct writing *writing)
{
    const struct sheet *sheet = writing->sheet;
    for (size_t i = 0; i < sheet->warnings.count; i++)
        caution("%s", sheet->warnings.all[i]);
    for (size_t line = 0; line <= sheet->row_count; line++) {
        if (line > 0)
            take_row(writing, line - 1);
        for (size_t i = 0; i < sheet->column_count; i++) {
            const struct cell *cell = &writing->cells[i];
            fputs(i ? "," : "", stdout);
            if (line == 0)
                fputs(sheet->columns[i].key, stdout);
            else if (cell->text)
                put_csv_cell((const char *[]){cell->text}, 1, "");
            else if (cell->kind != CELL_NONE)
                put_number(cell);
        }
        putchar('\n');
    }
}

static void put_json_texts(const struct texts *sentences, bool follows_others)
{
    for (size_t i = 0; i < sentences->count; i++) {
        fputs(i || follows_others ? ",\n  " : "\n  ", stdout);
        put_shown_json(sentences->all[i]);
    }
}

static void write_as_json(const struct writing *writing)
{
    const struct sheet *sheet = writing->sheet;
    printf(sheet->verdict ? "{\"verdict\": \"%s\"" : "{\"verdict\": %s",
           sheet->verdict ? sheet->verdict : "null");
    fputs(",\n\"summary\": [", stdout);
    put_json_texts(&sheet->opening, false);
    put_json_texts(&sheet->closing, sheet->opening.count > 0);
    fputs("\n],\n\"warnings\": [", stdout);
    put_json_texts(&sheet->warnings, false);
    fputs("\n],\n\"rows\": [", stdout);
    for (size_t row = 0; row < sheet->row_count; row++) {
        fputs(row ? ",\n  {" : "\n  {", stdout);
        take_row(writing, row);
        for (size_t i = 0; i < sheet->column_count; i++) {
            const struct cell *cell = &writing->cells[i];
            printf("%s\"%s\": ", i ? ", " : "", sheet->columns[i].key);
            if (cell->text)
                put_shown_json(cell->text);
            else if (cell->kind == CELL_NONE)
                fputs("null", stdout);
            else
                put_number(cell);
        }
        putchar('}');
    }
    fputs("\n]}\n", stdout);
}

void write_sheet(struct sheet *sheet, enum sheet_format format)
{
    static void (*const writers[])(const struct writing *) = {write_as_text, write_as_csv,
                                                              write_as_json, write_as_markdown};
    struct writing writing = {sheet, allocate(sheet->column_count, sizeof *writing.cells),
                              allocate(sheet->column_count, sizeof *writing.headings), 0};
    for (size_t i = 0; i < sheet->column_count; i++)
        if (sheet->columns[i].heading)
            writing.headings[writing.heading_count++] = sheet->columns[i].heading;
    writers[format](&writing);
    clear_cells(&writing);
    free(writing.cells);
    free(writing.headings);
    texts_free(&sheet->opening);
    texts_free(&sheet->warnings);
    texts_free(&sheet->closing);
}
