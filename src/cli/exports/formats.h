/* These functions write the formats of `gptl report` to standard output. */
#pragma once

#include "io/runs/load.h"
#include "report/view.h"

/* Whole paths would make the output grow with the square of the depth. */
enum { MOST_LEVELS = 256 };

struct report {
    const struct loaded_run *run;
    const struct profile *profile;
    const struct view_options *options;
    struct view view;
    bool has_all_steps;
};

void write_text(const struct report *report);
void write_csv(const struct report *report);
void write_folded(const struct report *report);
void write_speedscope(const struct report *report);
void write_hatchet(const struct report *report);
void write_html(const struct report *report);

/* The profile must have steps. */
void write_steps_csv(const struct report *report);

/* These write parts of the text format: the plots of the steps, the first line, and the table. */
void write_step_plots(const struct report *report);
void put_headline(const struct profile *profile);
void write_rows(const struct report *report);

/* Returns the headline and the findings, a line each. The caller frees the text. */
char *findings_text(const struct profile *profile, const char *prefix);
/* Writes the text with its controls made harmless. Each of the special bytes is printed with
 * `escape` as its printf format. */
void put_escaped(const char *text, const char *specials, const char *escape);
/* Writes the text as a JSON string, with its controls made harmless. The string is safe within an
 * HTML page too. */
void put_shown_json(const char *text);

/* Writes a value as programs read it, with a time in seconds. */
void put_exact_value(const char *before, enum unit unit, struct value value);

/* Writes one quoted cell, which holds the texts with slashes between and then the ending. */
void put_csv_cell(const char *const *texts, size_t count, const char *ending);
