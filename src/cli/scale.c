/* gptl scale. A region's time is that of its slowest rank, which is what the others wait for. */
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/load.h"
#include "cli/table.h"
#include "core/key.h"
#include "core/text.h"
#include "core/word_table.h"
#include "profile/shares.h"

enum { LISTED_UNASKED = 40 };
#define POOR_EFFICIENCY 0.7
#define NOTABLE_SHARE 0.02

static const char help[] =
    "usage: gptl scale [OPTION...] RUN RUN...\n"
    "Shows each region's speed-up and efficiency over the run on the fewest ranks, and the region\n"
    "that stops scaling first. Each run is a file or a folder.\n"
    "\n"
    "      --weak   the work grows with the ranks, so times should stay the same\n"
    "      --all    list every region, not only the 40 longest\n"
    "  -h, --help\n";

struct scaling {
    const char *name;
    const struct stats **in_run; /* Null where a run lacks it. */
    double longest_ns;
};

struct study {
    struct loaded_run *runs;
    size_t run_count;
    struct scaling *series;
    size_t series_count;
    bool is_weak;
};

static uint64_t ranks_of(const struct loaded_run *run)
{
    return run->profile.total[TOTAL_RANKS] + run->profile.total[TOTAL_MISSING_RANKS];
}

static int by_ranks(const void *a, const void *b)
{
    return (ranks_of(a) > ranks_of(b)) - (ranks_of(a) < ranks_of(b));
}

static int by_length(const void *a, const void *b)
{
    const struct scaling *first = a;
    const struct scaling *second = b;
    return first->longest_ns != second->longest_ns
               ? (first->longest_ns < second->longest_ns ? 1 : -1)
               : strcmp(first->name, second->name);
}

static double time_in(const struct scaling *series, size_t run)
{
    return series->in_run[run] ? (double)series->in_run[run]->extreme[SLOWEST].value : 0;
}

static void gather(struct study *study)
{
    struct word_table index = {NULL, 0, 0};
    for (size_t run = 0; run < study->run_count; run++) {
        const struct profile *profile = &study->runs[run].profile;
        for (const struct row *row = profile->regions.rows;
             row < profile->regions.rows + profile->regions.count; row++) {
            const char *name = stint_profile_text(profile, row->name);
            if (row->stats.ranks == 0 || row->kind == NAME_GPU_WORK)
                continue;
            uint64_t *number = stint_word_at(&index, stint_hash(name, strlen(name)) | 1);
            need_memory(number != NULL);
            if (!*number) {
                study->series = grow(study->series, study->series_count, sizeof *study->series);
                study->series[study->series_count] = (struct scaling){
                    name, allocate(study->run_count, sizeof(const struct stats *)), 0};
                *number = ++study->series_count;
            }
            struct scaling *series = &study->series[*number - 1];
            assert(series);
            series->in_run[run] = &row->stats;
            series->longest_ns = time_in(series, run) > series->longest_ns ? time_in(series, run)
                                                                           : series->longest_ns;
        }
    }
    stint_word_table_release(&index);
    if (study->series)
        qsort(study->series, study->series_count, sizeof *study->series, by_length);
}

static double ideal_speed_up(const struct study *study, size_t run)
{
    return study->is_weak ? 1 : (double)ranks_of(&study->runs[run]) / (double)ranks_of(study->runs);
}

static double efficiency(const struct study *study, const struct scaling *series, size_t run)
{
    return time_in(series, 0) / time_in(series, run) / ideal_speed_up(study, run);
}

static struct table_row fill(const void *context, size_t number, struct quantity *cells)
{
    const struct study *study = context;
    const struct scaling *series = &study->series[number];
    bool is_poor = false;
    *cells++ = series->in_run[0] ? stint_duration(time_in(series, 0)) : cell_text("-");
    for (size_t run = 1; run < study->run_count; run++) {
        const bool has_both = time_in(series, 0) > 0 && time_in(series, run) > 0;
        *cells++ = series->in_run[run] ? stint_duration(time_in(series, run)) : cell_text("-");
        *cells++ = has_both ? cell_text("%.2fx %3.0f%%", time_in(series, 0) / time_in(series, run),
                                        100 * efficiency(study, series, run))
                            : cell_text("-");
        is_poor |= has_both && efficiency(study, series, run) < POOR_EFFICIENCY;
    }
    return (struct table_row){series->name, 0, 0, is_poor ? STYLE_RED : STYLE_PLAIN};
}

static double self_in(const struct scaling *series, size_t run)
{
    const struct stats *stats = series->in_run[run];
    return stats && stats->ns[TIME_TOTAL]
               ? time_in(series, run) * (double)stats->ns[TIME_SELF] / (double)stats->ns[TIME_TOTAL]
               : 0;
}

/* Of those that do poorly in this run, the one that loses the most self time, so that a parent does
 * not take its child's blame. With no self times, it is the least efficient. */
static const struct scaling *worst_in(const struct study *study, size_t run)
{
    const struct profile *profile = &study->runs[run].profile;
    const double notable_ns =
        NOTABLE_SHARE * stint_whole_ns(profile) / (double)profile->total[TOTAL_RANKS];
    const bool has_self =
        !stint_has_shape(profile, "summary") && !stint_has_shape(&study->runs->profile, "summary");
    const struct scaling *worst = NULL;
    double highest = 0;
    for (const struct scaling *series = study->series; series < study->series + study->series_count;
         series++) {
        if (time_in(series, run) <= notable_ns || efficiency(study, series, run) >= POOR_EFFICIENCY)
            continue;
        const double score =
            has_self ? self_in(series, run) - self_in(series, 0) / ideal_speed_up(study, run)
                     : 1 - efficiency(study, series, run);
        if (!worst || score > highest) {
            worst = series;
            highest = score;
        }
    }
    return worst;
}

static void put_verdict(const struct study *study)
{
    for (size_t run = 1; run < study->run_count; run++) {
        const struct scaling *worst = worst_in(study, run);
        if (worst) {
            fputs("First to stop scaling: ", stdout);
            stint_put_text(stdout, worst->name);
            printf(", on %" PRIu64 " ranks, ", ranks_of(&study->runs[run]));
            if (time_in(worst, 0) > 0)
                printf("at %.0f%% efficiency.\n\n", 100 * efficiency(study, worst, run));
            else
                fputs("with no time in the smallest run.\n\n", stdout);
            return;
        }
    }
    printf("No region with over %.0f%% of the time falls below %.0f%% efficiency.\n\n",
           100 * NOTABLE_SHARE, 100 * POOR_EFFICIENCY);
}

static void put_series(const struct study *study, bool lists_all)
{
    const size_t columns = 2 * study->run_count - 1;
    const size_t listed =
        lists_all ? study->series_count : stint_min(study->series_count, LISTED_UNASKED);
    char **headings = allocate(columns, sizeof *headings);
    for (size_t i = 0; i < columns; i++) {
        const uint64_t ranks = ranks_of(&study->runs[(i + 1) / 2]);
        headings[i] = i > 0 && i % 2 == 0
                          ? text_of("speed-up, eff.")
                          : text_of("%" PRIu64 " rank%s", ranks, ranks == 1 ? "" : "s");
    }
    put_table(
        &(struct table){"region", (const char *const *)headings, columns, listed, fill, study});
    if (listed < study->series_count)
        printf("%zu shorter region(s) are left out; --all lists them.\n",
               study->series_count - listed);
    for (size_t i = 0; i < columns; i++)
        free(headings[i]);
    free(headings);
}

int command_scale(int argc, char **argv)
{
    enum { WEAK_SCALING = 256, ALL };
    static const struct option options[] = {{"weak", no_argument, NULL, WEAK_SCALING},
                                            {"all", no_argument, NULL, ALL},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    struct study study = {0};
    bool lists_all = false;
    for (int option = 0; (option = next_option(argc, argv, ":h", options, help)) != -1;) {
        study.is_weak |= option == WEAK_SCALING;
        lists_all |= option == ALL;
    }
    if (argc - optind < 2)
        fail("scale takes two runs or more, each a file or a folder; see gptl scale --help");
    study.run_count = (size_t)(argc - optind);
    study.runs = allocate(study.run_count, sizeof *study.runs);
    for (size_t i = 0; i < study.run_count; i++)
        study.runs[i] = load_run(argv + optind + i, 1);
    qsort(study.runs, study.run_count, sizeof *study.runs, by_ranks);
    for (size_t i = 1; i < study.run_count; i++)
        if (by_ranks(&study.runs[i - 1], &study.runs[i]) == 0)
            fail("%s and %s are both on %" PRIu64 " rank(s); to compare them, use gptl diff",
                 study.runs[i - 1].files.all[0], study.runs[i].files.all[0],
                 ranks_of(&study.runs[i]));
    gather(&study);
    put_verdict(&study);
    put_series(&study, lists_all);
    for (size_t i = 0; i < study.series_count; i++)
        free(study.series[i].in_run);
    for (size_t i = 0; i < study.run_count; i++)
        free_run(&study.runs[i]);
    free(study.series);
    free(study.runs);
    return 0;
}
