/* A listing is a view of `gptl report` whose rows are not the tree's, such as the ranks or the
 * findings. A module describes its columns and gives the rows, and the command writes them as text
 * or CSV. */
#pragma once

#include <stdio.h>

#include "report/columns.h"

enum listing_form {
    FORM_FIGURE,
    FORM_TEXT,
    FORM_FUNCTION, /* People see a C++ name in its short form. */
    FORM_PATH      /* The cell's whole value is a path's position in the profile. */
};

/* CSV has the columns with a key, in order. The terminal has those with a heading: first the
 * figures and then the texts, and none that is empty in every row. */
struct listing_column {
    const char *key, *heading;
    enum listing_form form;
    enum unit unit;
};

struct listing_cell {
    struct value value;
    const char *text; /* Null stands for an empty cell. */
};

struct listing_sink {
    /* This copies a row, which has a cell for each column. `share` is the row's part of the whole,
     * for --threshold; a row with the share 1 is always shown. */
    void (*add_row)(struct listing_sink *sink, const struct listing_cell *cells, double share);
    /* The terminal shows the whole lines that are written here below the table. */
    FILE *notes;
    enum audience audience;
};

struct listing {
    const char *name;                     /* The word for --view. */
    const struct listing_column *columns; /* They end with a zeroed entry. */
    /* This gives the rows in the order in which they are shown. It returns false when memory has
     * run out. */
    bool (*list)(const struct profile *profile, struct listing_sink *sink);
    const char *if_empty; /* This sentence says why a profile may have no rows, and what to do. */
    /* If this is set, it writes the text format in place of the table. */
    void (*put_text)(FILE *out, const struct profile *profile);
};

static inline struct listing_cell stint_text_cell(const char *text)
{
    return (struct listing_cell){.text = text};
}

static inline struct listing_cell stint_exact_cell(stint_wide whole, bool is_known)
{
    return (struct listing_cell){.value = stint_exact_value(whole, is_known)};
}

static inline struct listing_cell stint_real_cell(double real, bool is_known)
{
    return (struct listing_cell){.value = stint_real_value(real, is_known)};
}
