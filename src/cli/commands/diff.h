/* The two halves of gptl diff share this: diff.c compares the runs, and diff_sheet.c writes what
 * differs. */
#pragma once

#include "cli/cli.h"
#include "cli/compare/gate.h"
#include "cli/compare/sheet.h"
#include "io/runs/load.h"
#include "report/columns.h"

struct diff {
    struct gate_rules rules;
    bool is_flat, lists_all, allows_different;
    enum sheet_format format;
    const char *output;

    struct loaded_run *runs; /* The new run follows the baselines. */
    size_t run_count;
    struct comparison comparison;
    const struct change **listed;
    struct sheet sheet;
    struct columns before, after; /* They are those of the last two runs. */
    char *obstacle;               /* Why the new run cannot pass, whatever its times. */
};

static inline const struct loaded_run *new_run(const struct diff *diff)
{
    return &diff->runs[diff->run_count - 1];
}

/* Writes the whole sheet, and returns whether the new run fails. */
bool write_differences(struct diff *diff);
