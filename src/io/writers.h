/* These are the writers of the reports. A writer needs a stream to itself, and the C locale. It
 * returns false when memory has run out, and leaves write errors to the stream. */
#pragma once

#include <stdio.h>
#include <time.h>

#include "base/messages.h"
#include "core/thread.h"
#include "profile/profile.h"
#include "profile/snapshot.h"
#include "settings/options.h"

/* This holds all that the report of one process shows. */
struct process_report {
    struct snapshot snapshot;
    struct options options;
    struct overhead overhead;
    const char *clock;
    const char *stamp; /* See format/stamp.h. Null until the report is written. */
    time_t began;
    bool has_mpi, has_wrappers, has_hooks;

    int errors;
    struct diagnostics remarks;
    struct diagnostics mistakes;
    double virtual_mib, resident_mib;
    size_t name_bytes;
};

/* Writes timing.NNNNNN. */
bool stint_write_process_text(FILE *out, const struct process_report *report);
/* Writes timing.summary. */
bool stint_write_summary_text(FILE *out, const struct profile *profile);
/* Writes timing.json. */
bool stint_write_json(FILE *out, const struct profile *profile);

struct climate_style {
    bool has_quotes, shows_overhead, appends;
    bool has_on_column; /* Older tools parse only the statistics that lack it. */
};

/* These two reports for E3SM and CESM count only finished calls. The models' tools parse them, so
 * only the explanations may change. */
bool stint_write_climate_process(FILE *out, const struct process_report *report,
                                 struct climate_style style);
bool stint_write_climate_statistics(FILE *out, const struct profile *profile,
                                    struct climate_style style);
