/* The forms in which `gptl report` writes to standard output. */
#ifndef STINT_CLI_EXPORTS_FORMATS_H
#define STINT_CLI_EXPORTS_FORMATS_H

#include "io/runs/load.h"
#include "report/view.h"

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

/* For a profile that has steps. */
void write_steps_csv(const struct report *report);

/* Parts of the text: its first line, its table, and the plots of the top regions or of all. */
void write_step_plots(const struct report *report);
void put_headline(const struct profile *profile);
void write_rows(const struct report *report);

/* The headline and the findings, a line each. From malloc. */
char *findings_text(const struct profile *profile, const char *prefix);
/* Writes the text as a terminal would be shown it, but each special byte through the format. */
void put_escaped(const char *text, const char *specials, const char *escape);
/* A JSON string of the text as a terminal would be shown it. It is safe within an HTML page too. */
void put_shown_json(const char *text);

/* Writes a value as programs read it, with a time in seconds. */
void put_exact_value(const char *before, enum unit unit, struct value value);

/* The texts with slashes between, and an ending. */
void put_csv_cell(const char *const *texts, size_t count, const char *ending);

#endif
