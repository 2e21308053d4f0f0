/* A sheet is what diff, scale and history print: some sentences and one table, as text, CSV, JSON
 * or Markdown. It is given plain text, which each format escapes in its own way. */
#pragma once

#include "base/failure.h"
#include "report/table.h"

enum sheet_format { SHEET_TEXT, SHEET_CSV, SHEET_JSON, SHEET_MARKDOWN };
#define SHEET_FORMATS "text, csv, json, markdown"

/* Times are given in nanoseconds, and CSV and JSON have them in seconds. */
enum cell_kind {
    CELL_NONE,
    CELL_TEXT,
    CELL_SWITCH,
    CELL_NUMBER,
    CELL_TIME,
    CELL_TIME_CHANGE,
    CELL_SHARE_CHANGE
};

struct cell {
    enum cell_kind kind;
    double value;
    char *text; /* It is from malloc, and the sheet frees it. */
};

/* Text and Markdown have the columns with a heading, the first of which holds the rows' names. CSV
 * and JSON have all columns, and each then needs a key. */
struct sheet_column {
    const char *heading, *key;
};

struct sheet {
    const char *verdict; /* One word for JSON, or null. */
    struct texts opening, warnings, closing;
    const struct sheet_column *columns;
    size_t column_count, row_count;
    /* This function sets a row's cells, which are CELL_NONE at first, and returns its mark and
     * style. */
    struct table_row (*fill)(const void *context, size_t row, struct cell *cells);
    const void *context;
};

struct cell number_cell(enum cell_kind kind, double value);
struct cell text_cell(const char *text);
/* Makes a cell that takes over a text from malloc, where text_cell makes a copy. */
struct cell owned_cell(char *text);
/* Returns a number as people read it, or "-" for NAN. */
struct quantity shown(enum cell_kind kind, double value);

bool is_for_people(enum sheet_format format);
/* Writes to standard output, and frees the sentences. CSV's warnings go to standard error. */
void write_sheet(struct sheet *sheet, enum sheet_format format);
