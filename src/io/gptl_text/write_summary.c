/* timing.summary, in GPTL's layout. Scripts depend on the headings, so only the notes may change.
 */
#include <inttypes.h>
#include <string.h>

#include "format/stamp.h"
#include "io/gptl_text/table.h"
#include "io/writers.h"
#include "modules/events/event_tables.h"
#include "modules/functions/function_notes.h"
#include "modules/gpu/tables.h"
#include "modules/mpi/tables.h"
#include "profile/notes.h"
#include "report/warnings.h"

static void put_top(FILE *out, const struct profile *profile)
{
    const uint64_t *total = profile->total;
    size_t marked = 0;
    uint64_t folded = 0;
    const char *stamp = stint_notes_get(profile, NOTE_RUN, STAMP_NOTE);
    stint_put_version_line(out);
    if (stamp)
        fprintf(out, "%s\n", stamp);
    stint_put_hook_warning(out, profile, "WARNING: ");
    if (total[TOTAL_MISSING_RANKS])
        fprintf(out, "WARNING: %" PRIu64 " rank(s) could not contribute, and are left out.\n",
                total[TOTAL_MISSING_RANKS]);
    stint_put_error_warning(out, total[TOTAL_ERRORS]);
    for (uint32_t i = 0; i < stint_notes_of(profile).count; i++)
        if (stint_notes_of(profile).all[i].kind == NOTE_MISTAKE)
            stint_put_mistake(out, "WARNING: ", stint_notes_of(profile).all[i].key,
                              stint_notes_of(profile).all[i].count);
    for (uint32_t i = 0; i < stint_notes_of(profile).count; i++)
        if (stint_notes_of(profile).all[i].kind == NOTE_REMARK)
            stint_put_remark(out, stint_notes_of(profile).all[i].key);
    stint_put_gpu_warnings(out, &total[TOTAL_GPU_FAULTS]);
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        stint_put_mark_warning(out, "", stint_profile_text(profile, row->name),
                               stint_kind(row->kind), row->stats.count, &marked);
        folded += row->stats.count[COUNT_FOLDED_CALLS];
    }
    stint_put_unlisted_marks(out, marked);
    stint_put_fold_warning(out, folded);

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
    stint_put_event_extremes(out, profile, NULL, with_thread);
    fputc('\n', out);
    for (uint32_t i = 0; i < regions->count; i++) {
        const struct stats *stats = &regions->rows[i].stats;
        if (!stint_kind(regions->rows[i].kind)->has_wall_time)
            continue;
        stint_put_name(out, 0, stint_profile_text(profile, regions->rows[i].name), width);
        stint_put_calls(out, stats->count[COUNT_CALLS]);
        fprintf(out, " %6" PRIu64 " %9.3f %9.3f", stats->ranks,
                stint_seconds(stint_stats_mean_ns(stats)),
                stint_seconds(stint_stats_deviation_ns(stats)));
        put_place(out, stats->extreme[SLOWEST], with_thread);
        put_place(out, stats->extreme[FASTEST_THREAD], with_thread);
        stint_put_event_extremes(out, profile, &regions->rows[i], with_thread);
        fputs(stats->count[COUNT_UNTIMED_CALLS] ? " ~" : "", out);
        fputs(stint_is_irregular(stint_kind(regions->rows[i].kind), stats->count) ? " !\n" : "\n",
              out);
    }
    stint_put_event_table(out, profile);
    if (profile->total[TOTAL_RANKS_WITH_WRAPPERS])
        stint_put_mpi_tables(out, profile);
    if (profile->total[TOTAL_RANKS_WITH_GPU])
        stint_put_gpu_tables(out, profile);
    return !profile->total[TOTAL_RANKS_WITH_HOOKS] || stint_put_function_tables(out, profile);
}
