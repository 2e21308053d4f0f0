/* Every report opens with a headline, the diagnosis (diagnosis.h), a few plain facts and the
 * warnings. Modules add blocks of text to these and to the text reports. */
#pragma once

#include <stdio.h>

#include "profile/notes.h"
#include "report/diagnosis.h"
#include "report/listing.h"

enum { NAME_COLUMNS_IN_FINDINGS = 60, MOST_ROWS_IN_FINDING = 3, LAST_BLOCK_ORDER = 99 };

/* A block is written about a profile, or else about one process (io/writers.h). */
struct block_context {
    FILE *out;
    const char *prefix; /* Each line of a finding or a warning begins with this. */
    const struct profile *profile;
    const struct process_report *process;
    bool *lacks_memory; /* A block sets this if it cannot finish. */
};

enum block_place {
    AT_TOP,         /* The text files and gptl top begin with what makes all figures doubtful. */
    AMONG_FINDINGS, /* These two follow the diagnosis of a profile: plain facts, then warnings. */
    AMONG_WARNINGS,
    AFTER_FINDINGS,    /* `gptl report` has this before its table. */
    BEFORE_TEXT_MARKS, /* These two are among the warnings of both of GPTL's text reports. */
    AFTER_TEXT_MARKS,
    AFTER_PROCESS_LEGEND, /* These two are in timing.NNNNNN. */
    AFTER_PROCESS_TABLES,
    AFTER_SUMMARY_TABLE /* This one ends timing.summary. */
};

struct block {
    enum block_place place;
    unsigned order; /* Within a place, lower ones come first. It is at most LAST_BLOCK_ORDER. */
    /* This function writes nothing if it has nothing to say. */
    void (*put)(const struct block_context *context);
};

/* Writes all modules' blocks for a place, about a profile or else a process. Returns false when
 * memory has run out. */
bool stint_put_blocks(enum block_place place, FILE *out, const char *prefix,
                      const struct profile *profile, const struct process_report *process);

typedef double row_score(const struct profile *profile, const struct row *region);

/* Fills in the regions with the highest scores above 0, and returns how many. */
size_t stint_best_rows(const struct profile *profile, row_score *score_of, const struct row **rows,
                       size_t most);
void stint_put_row_name(const struct block_context *context, const char *before,
                        const struct row *region);
/* Writes a warning among the findings that begins with the count, unless that is 0. */
void stint_warn_of(const struct block_context *context, uint64_t count, const char *what);
void stint_put_mistake(FILE *out, const char *prefix, const char *text, uint64_t count);

/* Writes one line with the run's time and its numbers of ranks and threads. */
void stint_put_headline(FILE *out, const struct profile *profile);
/* Writes a line for each finding, fact and warning, after the prefix. */
void stint_put_findings(FILE *out, const struct profile *profile, const char *prefix);
/* Writes the same with only the first few findings, and with C++ names shortened. */
void stint_put_first_findings(FILE *out, const struct profile *profile, const char *prefix);

/* Makes the ranked list of all findings. Returns false when memory has run out. The caller frees
 * the diagnosis either way. */
bool stint_diagnose(const struct profile *profile, struct diagnosis *diagnosis);
extern const struct listing stint_findings_listing;

/* Adds the imbalance that the ranks' totals show, for a profile that has no waiting. */
void stint_find_uneven_totals(struct diagnosis *diagnosis);
/* Tells whether a note is part of the finding that the run was cut short. */
bool stint_is_about_the_end(const struct profile *profile, const struct note *note);
