/* This file writes timing.summary in GPTL's layout. Scripts depend on the headings, so only the
 * explanations may change. */
#include <inttypes.h>
#include <string.h>

#include "format/stamp.h"
#include "io/gptl_text/table.h"
#include "profile/notes.h"

static void put_top(FILE *out, const struct profile *profile)
{
    const uint64_t *total = profile->total;
    const struct notes notes = stint_notes_of(profile);
    size_t marked = 0;
    stint_put_version_and_stamp(out, stint_notes_get(profile, NOTE_RUN, STAMP_NOTE));
    stint_put_blocks(AT_TOP, out, "WARNING: ", profile, NULL);
    if (total[TOTAL_MISSING_RANKS])
        fprintf(out, "WARNING: %" PRIu64 " rank(s) could not contribute, and are left out.\n",
                total[TOTAL_MISSING_RANKS]);
    stint_put_error_warning(out, total[TOTAL_ERRORS]);
    for (uint32_t i = 0; i < notes.count; i++)
        if (notes.all[i].kind == NOTE_MISTAKE)
            stint_put_mistake(out, "WARNING: ", notes.all[i].key, notes.all[i].count);
    for (uint32_t i = 0; i < notes.count; i++)
        if (notes.all[i].kind == NOTE_REMARK)
            stint_put_remark(out, notes.all[i].key);
    stint_put_blocks(BEFORE_TEXT_MARKS, out, "WARNING: ", profile, NULL);
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        stint_put_mark_warning(out, "", stint_profile_text(profile, row->name),
                               stint_kind(row->kind), row->stats.count, &marked);
    }
    stint_put_unlisted_marks(out, marked);
    stint_put_blocks(AFTER_TEXT_MARKS, out, "WARNING: ", profile, NULL);

    fprintf(out, "Total ranks in communicator=%" PRIu64 "\nnthreads on rank 0=%u\n",
            total[TOTAL_RANKS] + total[TOTAL_MISSING_RANKS],
            profile->lowest_rank == 0 ? profile->threads_on_lowest_rank : 0);
    fputs("Times are in seconds. A rank's time is that of its slowest thread.\n"
          "'ncalls' adds up the calls of all threads; 'nranks' counts the ranks that made any.\n"
          "'mean_time' and 'std_dev' are over those ranks alone.\n"
          "'wallmax' and 'wallmin' are the largest and smallest total of one thread.\n"
          "A row that ends in '!' was still on, or was when its parent stopped: see the top.\n\n",
          out);
}

static void put_place(FILE *out, struct place place, bool with_thread)
{
    fprintf(out, " %9.3f", stint_seconds(place.value));
    stint_put_location(out, place.rank, place.thread, with_thread);
}

/* GPTL's table has each event's extremes. With no row, this writes the headings. */
static void put_event_extremes(FILE *out, const struct profile *profile, const struct row *row,
                               bool with_thread)
{
    for (int i = 0; i < (int)profile->metric_count; i++) {
        const struct merged_tally *tally = row ? stint_row_tally(profile, row, i) : NULL;
        for (int is_least = 0; is_least < 2 && profile->metrics[i].role == ROLE_EVENT; is_least++) {
            const struct metric metric =
                stint_metric_headed(&profile->metrics[i], "", is_least ? "min" : "max");
            if (!row) {
                stint_put_metric_heading(out, &metric);
                fputs(with_thread ? " (rank  thread)" : " (rank  )", out);
            } else if (!tally) {
                stint_put_missing_metric(out, &metric);
                fputs(with_thread ? " (     -     -)" : " (     -)", out);
            } else {
                const struct place place = is_least ? tally->lowest : tally->highest;
                stint_put_metric(out, &metric, stint_extreme_value(&metric, place));
                stint_put_location(out, place.rank, place.thread, with_thread);
            }
        }
    }
}

bool stint_write_summary_text(FILE *out, const struct profile *profile)
{
    const bool with_thread = profile->total[TOTAL_THREADS] > profile->total[TOTAL_RANKS];
    const char *where = with_thread ? "(rank  thread)" : "(rank  )";
    const struct rows *regions = &profile->regions;
    size_t width = strlen("name");
    for (uint32_t i = 0; i < regions->count; i++)
        if (stint_kind(regions->rows[i].kind)->has_wall_time)
            stint_widen_column(&width, 0, stint_profile_text(profile, regions->rows[i].name));

    put_top(out, profile);
    stint_put_name(out, 0, "name", width);
    fprintf(out, "   ncalls nranks mean_time   std_dev   wallmax %s   wallmin %s", where, where);
    put_event_extremes(out, profile, NULL, with_thread);
    fputc('\n', out);
    for (uint32_t i = 0; i < regions->count; i++) {
        const struct merged_stats *stats = &regions->rows[i].stats;
        if (!stint_kind(regions->rows[i].kind)->has_wall_time)
            continue;
        stint_put_name(out, 0, stint_profile_text(profile, regions->rows[i].name), width);
        stint_put_calls(out, stats->count[COUNT_CALLS]);
        fprintf(out, " %6" PRIu64 " %9.3f %9.3f", stats->ranks,
                stint_seconds(stint_stats_mean_ns(stats)),
                stint_seconds(stint_stats_deviation_ns(stats)));
        put_place(out, stats->extreme[SLOWEST], with_thread);
        put_place(out, stats->extreme[FASTEST_THREAD], with_thread);
        put_event_extremes(out, profile, &regions->rows[i], with_thread);
        fputs(stats->count[COUNT_UNTIMED_CALLS] ? " ~" : "", out);
        fputs(stint_is_irregular(stint_kind(regions->rows[i].kind), stats->count) ? " !\n" : "\n",
              out);
    }
    return stint_put_blocks(AFTER_SUMMARY_TABLE, out, "WARNING: ", profile, NULL);
}
