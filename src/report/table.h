/* These functions print tables for people on standard output. On a terminal a table is fitted to
 * the width, and has colour. */
#pragma once

#include "report/columns.h"
#include "report/units.h"

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_GREEN };

struct table_row {
    const char *name;
    unsigned depth;
    char mark; /* It precedes the name, unless it is 0. */
    enum style style;
};

/* A table has a column of names, then columns of figures. The last are left out if they do not
 * fit. */
struct table {
    const char *name_heading;
    const char *const *headings;
    size_t column_count, row_count;
    /* This function sets a cell for each column. It is called twice for each row. */
    struct table_row (*fill)(const void *context, size_t row, struct quantity *cells);
    const void *context;
};

/* Returns the terminal's number of columns, or SIZE_MAX if the output is no terminal. */
size_t terminal_width(void);

void put_table(const struct table *table);
void put_style(enum style style);
/* Prints lines of text, and breaks them at blanks to fit the terminal. */
void put_wrapped(const char *text);

/* Returns one column of a plot in text. It is blank unless the value is above 0. */
const char *plot_block(double value, double highest);

struct quantity shown_in(enum unit unit, double value);
struct quantity cell_text(const char *format, ...) PRINTF_LIKE(1, 2);
