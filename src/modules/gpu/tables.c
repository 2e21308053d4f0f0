/* What the text reports and the findings add when GPUs were watched. */
#include <inttypes.h>

#include "io/gptl_text/table.h"
#include "modules/gpu/sections.h"
#include "profile/shares.h"
#include "report/units.h"

#define MISSING_TEXT \
    "GPU launch(es) have no record, and are left out. Unless a warning gives another cause, a " \
    "second client of CUPTI, such as torch.profiler, took the records"

static const uint64_t *faults_of(const struct block_context *context)
{
    return context->profile ? &context->profile->total[TOTAL_GPU_FAULTS]
                            : context->process->snapshot.gpu_faults;
}

static void put_fault_count(const struct block_context *context)
{
    uint64_t count = 0;
    for (int i = 0; i < GPU_FAULT_KINDS; i++)
        count += i == GPU_MISSING ? 0 : faults_of(context)[i];
    stint_warn_of(context, faults_of(context)[GPU_MISSING], MISSING_TEXT);
    stint_warn_of(context, count, "GPU record(s) or buffer(s) were lost, late or held back");
}

static void put_faults(const struct block_context *context)
{
    static const char *const texts[GPU_FAULT_KINDS] = {
        [GPU_DROPPED] = "GPU record(s) were dropped for lack of room, and are left out",
        [GPU_UNTIMED] = "GPU record(s) had zero or reversed times, and are left out",
        [GPU_UNATTRIBUTED] = "GPU record(s) match no launch that was seen, and are left out",
        [GPU_LATE] =
            "GPU record(s) came too late for their overlap to be known: GPU_busy may be low",
        [GPU_CUT_BUFFERS] = "buffer(s) of GPU records could not be read to the end",
        [GPU_HELD_BUFFERS] = ("buffer(s) of GPU records await work that is still running, and are "
                              "left out; synchronise before a report to include them"),
        [GPU_MISSING] = (MISSING_TEXT),
    };
    const uint64_t *faults = faults_of(context);
    for (int i = 0; i < GPU_FAULT_KINDS; i++)
        if (faults[i])
            fprintf(context->out, "WARNING: %" PRIu64 " %s.\n", faults[i], texts[i]);
}

static void put_legend(FILE *out)
{
    fputs(
        "A [GPU] row is work on a device. A region's GPU columns cover all that was launched in "
        "it.\n"
        "GPU_time adds up that work, and is no part of wall time; GPU_busy counts overlaps once.\n",
        out);
}

static void put_process_legend(const struct block_context *context)
{
    if (stint_uses_metric(&context->process->snapshot, METRIC_GPU_TIME))
        put_legend(context->out);
}

static void put_sum(FILE *out, const struct profile *profile, const struct row *row, int column)
{
    const struct metric *metric = &profile->metrics[column];
    const struct merged_tally *tally = stint_row_tally(profile, row, column);
    if (tally)
        stint_put_metric(out, metric, stint_metric_value(metric, tally->total, tally->denominator));
    else
        stint_put_missing_metric(out, metric);
}

/* Prints a table of the regions that have the first of the metrics, with the thread that has the
 * most of it. Names come last, as in the tables on MPI. Returns the number of rows. */
static size_t put_table(FILE *out, const struct profile *profile, const char *const *names,
                        size_t count)
{
    int columns[FIXED_METRICS];
    for (size_t i = 0; i < count; i++) {
        columns[i] = stint_profile_column(profile, names[i]);
        if (columns[i] == NO_COLUMN)
            return 0;
    }
    const struct metric *leading = &profile->metrics[columns[0]];
    fputs("   ncalls nranks", out);
    for (size_t i = 0; i < count; i++)
        stint_put_metric_heading(out, &profile->metrics[columns[i]]);
    fputs("   largest (rank  thread)  name\n", out);

    size_t rows = 0;
    for (uint32_t r = 0; r < profile->regions.count; r++) {
        const struct row *row = &profile->regions.rows[r];
        const struct merged_tally *tally = stint_row_tally(profile, row, columns[0]);
        if (!tally)
            continue;
        rows++;
        stint_put_calls(out, row->stats.count[COUNT_CALLS]);
        fprintf(out, " %6" PRIu64, row->stats.ranks);
        for (size_t i = 0; i < count; i++)
            put_sum(out, profile, row, columns[i]);
        stint_put_metric(out, leading, stint_extreme_value(leading, tally->highest));
        stint_put_location(out, tally->highest.rank, tally->highest.thread, true);
        stint_finish_row(out, profile, row);
    }
    return rows;
}

static void put_tables(const struct block_context *context)
{
    FILE *out = context->out;
    const struct profile *profile = context->profile;
    if (!profile->total[TOTAL_RANKS_WITH_GPU])
        return;
    static const char *const work[] = {"gpu_time", "gpu_busy", "gpu_kernels", "gpu_bytes",
                                       "gpu_bandwidth"};
    static const char *const messages[] = {"device_bytes_sent", "device_bytes_received"};
    fputs("\nGPU work, over all ranks. 'largest' is the most of the first figure on one thread.\n",
          out);
    put_legend(out);
    fputc('\n', out);
    if (put_table(out, profile, work, COUNT_OF(work)) == 0)
        fputs("None was recorded.\n", out);
    if (stint_profile_column(profile, messages[0]) != NO_COLUMN) {
        fputs("\nThe part of the data moved by MPI that was in a GPU's memory, in bytes.\n\n", out);
        put_table(out, profile, messages, COUNT_OF(messages));
    }
}

static double gpu_time(const struct profile *profile, const struct row *region)
{
    if (stint_kind(region->kind)->has_wall_time)
        return 0;
    const int column = stint_profile_column(profile, "gpu_time");
    const struct merged_tally *tally = stint_row_tally(profile, region, column);
    return tally ? (double)tally->total : 0;
}

static void put_gpu_time(const struct block_context *context)
{
    const struct row *rows[MOST_ROWS_IN_FINDING];
    const size_t count = stint_best_rows(context->profile, gpu_time, rows, MOST_ROWS_IN_FINDING);
    for (size_t i = 0; i < count; i++) {
        fprintf(context->out, "%s%s", i ? "" : context->prefix, i ? ", " : "Most GPU time: ");
        stint_put_row_name(context, "", rows[i]);
        fprintf(context->out, " %s",
                stint_duration(stint_per_rank(&rows[i]->stats, gpu_time(context->profile, rows[i])))
                    .text);
    }
    fputs(count ? ".\n" : "", context->out);
}

const struct block stint_gpu_blocks[] = {
    {AMONG_FINDINGS, 20, put_gpu_time},          {AMONG_FINDINGS, 21, stint_put_gpu_use},
    {AMONG_WARNINGS, 19, stint_put_unused_gpus}, {AMONG_WARNINGS, 20, put_fault_count},
    {BEFORE_TEXT_MARKS, 10, put_faults},         {AFTER_PROCESS_LEGEND, 30, put_process_legend},
    {AFTER_SUMMARY_TABLE, 30, put_tables},       {0},
};
