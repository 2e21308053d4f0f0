/* gptl scale shows each region's efficiency over runs of several sizes, and names the first region
 * that stops scaling. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/compare/conditions.h"
#include "cli/compare/lineup.h"
#include "cli/compare/parts.h"
#include "cli/compare/sheet.h"
#include "modules/functions/old_names.h"
#include "profile/notes.h"
#include "profile/shares.h"

enum { LISTED_UNASKED = 40 };
#define POOR_EFFICIENCY 0.7
#define NOTABLE_SHARE 0.02

static const char help[] =
    "usage: gptl scale [OPTION...] RUN RUN...\n"
    "Shows each region's speed-up and efficiency over the run on the fewest ranks and threads,\n"
    "and the work that stops scaling first. Each run is a file or a folder.\n"
    "\n"
    "      --weak            the work grows with ranks and threads, so times should stay the same\n"
    "      --all             list every region, not only the 40 longest\n"
    "  -f, --format FORMAT   " SHEET_FORMATS "\n"
    "  -o, --output FILE\n"
    "  -h, --help\n";

struct sized_run {
    const char *name;
    struct loaded_run loaded;
    struct measured_run measures;
    uint64_t ranks, threads; /* The threads of all ranks. */
};

struct listed_region {
    size_t entry;
    const char *name;
    double longest_ns;
};

struct study {
    bool is_weak, lists_all;
    enum sheet_format format;
    const char *output;

    struct sized_run *runs; /* The smallest run comes first. */
    size_t run_count;
    struct lineup lineup;
    struct listed_region *regions;
    size_t region_count;
    size_t culprit, culprit_run; /* The culprit is WHOLE_RUN if everything scales. */
};

/* A program may time its parallel loops from outside, so that only the setting tells. The
 * profile's count of threads would not do, since it has idle ones. */
static uint64_t working_threads(const struct profile *profile)
{
    const char *setting = stint_notes_get(profile, NOTE_RUN, "OMP_NUM_THREADS");
    const uint64_t per_rank = setting ? stint_min(strtoul(setting, NULL, 10), INT32_MAX) : 1;
    uint64_t threads = profile->total[TOTAL_RANKS] * stint_max(per_rank, 1);
    for (uint32_t i = 0; i < profile->regions.count; i++)
        if (stint_kind(profile->regions.rows[i].kind)->has_wall_time)
            threads = stint_max(threads, profile->regions.rows[i].stats.threads);
    return threads;
}

static int by_size(const void *a, const void *b)
{
    const struct sized_run *first = a;
    const struct sized_run *second = b;
    if (first->threads != second->threads)
        return first->threads < second->threads ? -1 : 1;
    return (first->ranks > second->ranks) - (first->ranks < second->ranks);
}

/* Sorts the runs by size. Returns the later of two runs of one size, or 0 if all differ. */
static size_t sort_runs(const struct study *study)
{
    qsort(study->runs, study->run_count, sizeof *study->runs, by_size);
    for (size_t i = 1; i < study->run_count; i++)
        if (by_size(&study->runs[i - 1], &study->runs[i]) == 0)
            return i;
    return 0;
}

static char *size_of(const struct sized_run *run)
{
    if (run->threads == run->ranks)
        return text_of("%" PRIu64 " rank%s", run->ranks, run->ranks == 1 ? "" : "s");
    if (run->ranks == 1)
        return text_of("%" PRIu64 " threads", run->threads);
    return text_of("%" PRIu64 " ranks x %.3g threads", run->ranks,
                   (double)run->threads / (double)run->ranks);
}

static void load_runs(struct study *study, char **names)
{
    study->runs = allocate(study->run_count, sizeof *study->runs);
    for (size_t i = 0; i < study->run_count; i++) {
        struct sized_run *run = &study->runs[i];
        *run = (struct sized_run){.name = names[i], .loaded = load_run(names + i, 1)};
        update_old_names(&run->loaded.profile);
        const char *fault = why_incomplete(&run->loaded);
        if (fault)
            fail("%s %s, so its times say nothing about scaling", run->name, fault);
        run->ranks = run->loaded.profile.total[TOTAL_RANKS];
        run->threads = working_threads(&run->loaded.profile);
    }
    /* Where neither the regions nor the setting tell runs apart, OpenMP's own count may. */
    if (sort_runs(study))
        for (struct sized_run *run = study->runs; run < study->runs + study->run_count; run++)
            run->threads = stint_max(run->threads, run->loaded.profile.total[TOTAL_THREADS]);
    const size_t repeat = sort_runs(study);
    if (repeat)
        fail("%s and %s are both on %s; to compare them, use gptl diff",
             study->runs[repeat - 1].name, study->runs[repeat].name, size_of(&study->runs[repeat]));
    for (struct sized_run *run = study->runs; run < study->runs + study->run_count; run++)
        run->measures = lineup_measure(&study->lineup, &run->loaded.profile);
}

static const struct measure *in_run(const struct study *study, size_t entry, size_t run)
{
    return measure_of(&study->runs[run].measures, entry);
}

static double time_in(const struct study *study, size_t entry, size_t run)
{
    const struct measure *measure = in_run(study, entry, run);
    return measure->row || entry == WHOLE_RUN ? measure->total_ns : NAN;
}

static double ideal_speed_up(const struct study *study, size_t run)
{
    return study->is_weak ? 1 : (double)study->runs[run].threads / (double)study->runs->threads;
}

static double speed_up(const struct study *study, size_t entry, size_t run)
{
    const double ratio = time_in(study, entry, 0) / time_in(study, entry, run);
    return ratio > 0 && isfinite(ratio) ? ratio : NAN;
}

/* Returns the time that is a region's own fault. For a wait, that is what even the last rank to
 * arrive spends in it. */
static double own_time(const struct study *study, size_t entry, size_t run)
{
    const struct measure *measure = in_run(study, entry, run);
    return study->lineup.entries[entry].role == ROLE_WAIT ? measure->least_ns
                                                          : fmax(0, measure->own_ns);
}

static double lost_ns(const struct study *study, size_t entry, size_t run)
{
    return own_time(study, entry, run) - own_time(study, entry, 0) / ideal_speed_up(study, run);
}

static double own_efficiency(const struct study *study, size_t entry, size_t run)
{
    return own_time(study, entry, 0) / own_time(study, entry, run) / ideal_speed_up(study, run);
}

/* Returns the region that loses the most time, of those that scale poorly in this run. A wait can
 * lose only what the run lost and no work did. Without self times, the least efficient region is
 * taken. */
static size_t worst_in(const struct study *study, size_t run)
{
    const struct lineup *lineup = &study->lineup;
    const double whole_ns = time_in(study, WHOLE_RUN, run);
    const bool has_self = !stint_has_shape(&study->runs[run].loaded.profile, "summary") &&
                          !stint_has_shape(&study->runs->loaded.profile, "summary");
    double unexplained_ns = whole_ns - time_in(study, WHOLE_RUN, 0) / ideal_speed_up(study, run);
    for (size_t entry = WHOLE_RUN + 1; has_self && entry < lineup->count; entry++)
        if (lineup->entries[entry].role != ROLE_WAIT)
            unexplained_ns -= lost_ns(study, entry, run);
    if (!has_self)
        unexplained_ns = communication_ns(&study->runs[run].measures);

    size_t worst = WHOLE_RUN;
    double highest = 0;
    for (size_t entry = WHOLE_RUN + 1; entry < lineup->count; entry++) {
        const double most_ns = lineup->entries[entry].role == ROLE_WAIT ? unexplained_ns : INFINITY;
        if (fmin(own_time(study, entry, run), most_ns) <= NOTABLE_SHARE * whole_ns ||
            own_efficiency(study, entry, run) >= POOR_EFFICIENCY)
            continue;
        const double score = has_self ? fmin(lost_ns(study, entry, run), most_ns)
                                      : 1 - own_efficiency(study, entry, run);
        if (score > highest) {
            worst = entry;
            highest = score;
        }
    }
    return worst;
}

static char *verdict(const struct study *study)
{
    const size_t entry = study->culprit;
    const size_t run = study->culprit_run;
    if (entry == WHOLE_RUN)
        return text_of("No work with over %.0f%% of the time falls below %.0f%% efficiency.",
                       100 * NOTABLE_SHARE, 100 * POOR_EFFICIENCY);
    const struct entry *about = &study->lineup.entries[entry];
    const bool is_in_part =
        about->role != ROLE_WAIT && own_time(study, entry, run) < 0.9 * time_in(study, entry, run);
    char *text = text_of("First to stop scaling:");
    append_text(&text, " ", short_name_of(&study->lineup, entry));
    if (is_in_part)
        append_text(&text, " ", text_of("(outside the regions and calls in it)"));
    append_text(&text, ", on ", size_of(&study->runs[run]));
    append_text(&text, ", ",
                own_time(study, entry, 0) > 0
                    ? text_of("at %.0f%% efficiency.", 100 * own_efficiency(study, entry, run))
                    : text_of("with no time in the smallest run."));
    return text;
}

static void add_changed_parts(const struct study *study, struct texts *opening)
{
    const size_t last = study->run_count - 1;
    struct parts ideal = parts_of(&study->runs->loaded.profile);
    for (int part = 0; part < PART_KINDS; part++)
        ideal.ns[part] /= ideal_speed_up(study, last);
    char *changed = changed_parts(ideal, parts_of(&study->runs[last].loaded.profile));
    if (changed)
        add_text(opening, text_of("What changed, against ideal scaling: %s.", changed));
    free(changed);
}

static void add_sentences(const struct study *study, struct sheet *sheet)
{
    /* Ranks, threads, their binding and the input may well differ in such a study. */
    static const enum condition fixed[] = {CONDITION_PROGRAM, CONDITION_STEPS, CONDITION_PROCESSOR,
                                           CONDITION_MPI_LIBRARY, CONDITION_ARGUMENTS};
    const size_t last = study->run_count - 1;
    add_text(&sheet->opening, verdict(study));
    if (isfinite(speed_up(study, WHOLE_RUN, last))) {
        char *size = size_of(&study->runs[last]);
        add_text(&sheet->opening,
                 text_of("The whole run has %.0f%% efficiency on %s, in %s scaling.",
                         100 * speed_up(study, WHOLE_RUN, last) / ideal_speed_up(study, last), size,
                         study->is_weak ? "weak" : "strong"));
        free(size);
    }
    add_changed_parts(study, &sheet->opening);
    struct conditions smallest = conditions_of(&study->runs->loaded.profile);
    for (size_t i = 0; i < COUNT_OF(fixed) - study->is_weak; i++) {
        char *difference = NULL;
        for (size_t run = 1; !difference && run <= last; run++) {
            struct conditions larger = conditions_of(&study->runs[run].loaded.profile);
            difference = difference_in(fixed[i], &smallest, &larger);
            conditions_free(&larger);
        }
        if (difference)
            add_text(&sheet->warnings,
                     text_of("the runs differ in %s.%s", difference,
                             fixed[i] == CONDITION_ARGUMENTS
                                 ? " If the work grows with the ranks, give --weak."
                                 : ""));
        free(difference);
    }
    conditions_free(&smallest);
}

static int by_length(const void *a, const void *b)
{
    const struct listed_region *first = a;
    const struct listed_region *second = b;
    if (first->longest_ns != second->longest_ns)
        return first->longest_ns < second->longest_ns ? 1 : -1;
    return strcmp(first->name, second->name);
}

/* CSV and JSON begin with the whole run. */
static void list_regions(struct study *study)
{
    study->regions = allocate(study->lineup.count, sizeof *study->regions);
    for (size_t entry = is_for_people(study->format); entry < study->lineup.count; entry++) {
        double longest_ns = NAN;
        for (size_t run = 0; run < study->run_count; run++)
            longest_ns = fmax(longest_ns, time_in(study, entry, run));
        if (!isnan(longest_ns))
            study->regions[study->region_count++] =
                (struct listed_region){entry, study->lineup.entries[entry].name,
                                       entry == WHOLE_RUN ? INFINITY : longest_ns};
    }
    qsort(study->regions, study->region_count, sizeof *study->regions, by_length);
}

static struct table_row fill_region(const void *context, size_t number, struct cell *cells)
{
    const struct study *study = context;
    const size_t entry = study->regions[number].entry;
    bool is_poor = false;
    *cells++ = owned_cell(short_name_of(&study->lineup, entry));
    *cells++ = number_cell(CELL_TIME, time_in(study, entry, 0));
    for (size_t run = 1; run < study->run_count; run++) {
        const double gain = speed_up(study, entry, run);
        const double efficiency = gain / ideal_speed_up(study, run);
        *cells++ = number_cell(CELL_TIME, time_in(study, entry, run));
        *cells++ =
            owned_cell(isnan(gain) ? NULL : text_of("%.2fx %3.0f%%", gain, 100 * efficiency));
        is_poor |= efficiency < POOR_EFFICIENCY;
    }
    return (struct table_row){.style = is_poor ? STYLE_RED : STYLE_PLAIN};
}

/* People get a row for each region, with columns for each run. */
static void write_for_people(const struct study *study, struct sheet sheet)
{
    struct sheet_column *columns = allocate(2 * study->run_count, sizeof *columns);
    struct texts sizes = {NULL, 0};
    columns[sheet.column_count++].heading = "region";
    for (size_t run = 0; run < study->run_count; run++) {
        add_text(&sizes, size_of(&study->runs[run]));
        columns[sheet.column_count++].heading = sizes.all[run];
        if (run > 0)
            columns[sheet.column_count++].heading = "speed-up, eff.";
    }
    sheet.columns = columns;
    sheet.fill = fill_region;
    sheet.row_count =
        study->lists_all ? study->region_count : stint_min(study->region_count, LISTED_UNASKED);
    if (sheet.row_count < study->region_count)
        add_text(&sheet.closing, text_of("%zu shorter region(s) are left out; --all lists them.",
                                         study->region_count - sheet.row_count));
    write_sheet(&sheet, study->format);
    texts_free(&sizes);
    free(columns);
}

static struct table_row fill_region_in_run(const void *context, size_t number, struct cell *cells)
{
    const struct study *study = context;
    const size_t entry = study->regions[number / study->run_count].entry;
    const size_t run = number % study->run_count;
    *cells++ = text_cell(study->lineup.entries[entry].name);
    *cells++ = text_cell(study->runs[run].name);
    *cells++ = number_cell(CELL_NUMBER, (double)study->runs[run].ranks);
    *cells++ = number_cell(CELL_NUMBER, (double)study->runs[run].threads);
    *cells++ = number_cell(CELL_TIME, time_in(study, entry, run));
    *cells++ = number_cell(CELL_NUMBER, speed_up(study, entry, run));
    *cells++ = number_cell(CELL_NUMBER, speed_up(study, entry, run) / ideal_speed_up(study, run));
    *cells++ =
        number_cell(CELL_TIME, in_run(study, entry, run)->row ? own_time(study, entry, run) : NAN);
    *cells = number_cell(CELL_SWITCH, entry != WHOLE_RUN && entry == study->culprit &&
                                          run == study->culprit_run);
    return (struct table_row){0};
}

/* Programs get a row for each region and run, so that the columns are always the same. */
static void write_for_programs(const struct study *study, struct sheet sheet)
{
    static const struct sheet_column columns[] = {
        {NULL, "region"},     {NULL, "run"},    {NULL, "ranks"},
        {NULL, "threads"},    {NULL, "time_s"}, {NULL, "speed_up"},
        {NULL, "efficiency"}, {NULL, "own_s"},  {NULL, "stops_scaling"}};
    sheet.columns = columns;
    sheet.column_count = COUNT_OF(columns);
    sheet.fill = fill_region_in_run;
    sheet.row_count = study->region_count * study->run_count;
    write_sheet(&sheet, study->format);
}

static void read_options(int argc, char **argv, struct study *study)
{
    enum { WEAK_SCALING = 256, ALL };
    static const struct option options[] = {
        {"weak", no_argument, NULL, WEAK_SCALING}, {"all", no_argument, NULL, ALL},
        {"format", required_argument, NULL, 'f'},  {"output", required_argument, NULL, 'o'},
        {"help", no_argument, NULL, 'h'},          {NULL, 0, NULL, 0}};
    for (int option = 0; (option = next_option(argc, argv, ":hf:o:", options, help)) != -1;) {
        if (option == 'f')
            study->format = (enum sheet_format)choose("--format", optarg, SHEET_FORMATS);
        if (option == 'o')
            study->output = optarg;
        study->is_weak |= option == WEAK_SCALING;
        study->lists_all |= option == ALL;
    }
    if (argc - optind < 2)
        fail("scale takes two runs or more, each a file or a folder; see gptl scale --help");
    study->run_count = (size_t)(argc - optind);
}

int command_scale(int argc, char **argv)
{
    struct study study = {.lineup.is_flat = true};
    read_options(argc, argv, &study);
    load_runs(&study, argv + optind);
    for (size_t run = 1; run < study.run_count && study.culprit == WHOLE_RUN; run++) {
        study.culprit = worst_in(&study, run);
        study.culprit_run = run;
    }
    list_regions(&study);
    struct sheet sheet = {.verdict = study.culprit == WHOLE_RUN ? "SCALES" : "STOPS",
                          .context = &study};
    add_sentences(&study, &sheet);
    output_begin(study.output);
    if (is_for_people(study.format))
        write_for_people(&study, sheet);
    else
        write_for_programs(&study, sheet);
    output_end();

    for (size_t i = 0; i < study.run_count; i++) {
        free(study.runs[i].measures.all);
        free_run(&study.runs[i].loaded);
    }
    lineup_free(&study.lineup);
    free(study.regions);
    free(study.runs);
    return 0;
}
