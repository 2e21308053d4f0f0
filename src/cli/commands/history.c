/* gptl history tells of the changes in a series of stored runs. */
#include <math.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/compare/past.h"

enum { TOLD_UNASKED = 10, HTML = SHEET_MARKDOWN + 1 };

static const char help[] =
    "usage: gptl history [OPTION...] RUN...\n"
    "Finds when, and in which call path, a program got slower or faster, at once or by a drift.\n"
    "Each run is a file or a folder. They are ordered by date, if all have one.\n"
    "\n"
    "  -t, --threshold N%    the least change of a path that is told (3%)\n"
    "      --keep-order      take the runs in the order given\n"
    "      --flat            line up by region, as is done for GPTL's reports without whole paths\n"
    "      --all             tell every change, not only the 10 largest, and plot every path\n"
    "  -f, --format FORMAT   " SHEET_FORMATS ", html\n"
    "  -o, --output FILE\n"
    "  -h, --help\n";

struct request {
    double threshold;
    bool keeps_order, is_flat, has_all;
    int format;
    const char *output;
};

static struct request read_options(int argc, char **argv)
{
    enum { KEEP_ORDER = 256, FLAT, ALL };
    static const struct option options[] = {{"threshold", required_argument, NULL, 't'},
                                            {"keep-order", no_argument, NULL, KEEP_ORDER},
                                            {"flat", no_argument, NULL, FLAT},
                                            {"all", no_argument, NULL, ALL},
                                            {"format", required_argument, NULL, 'f'},
                                            {"output", required_argument, NULL, 'o'},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    struct request request = {.threshold = 0.03};
    for (int option = 0; (option = next_option(argc, argv, ":ht:f:o:", options, help)) != -1;) {
        if (option == 't')
            request.threshold = parse_percentage("--threshold", optarg);
        if (option == 'f')
            request.format = choose("--format", optarg, SHEET_FORMATS ", html");
        if (option == 'o')
            request.output = optarg;
        request.keeps_order |= option == KEEP_ORDER;
        request.is_flat |= option == FLAT;
        request.has_all |= option == ALL;
    }
    if (optind == argc)
        fail("history takes stored runs, each a file or a folder; see gptl history --help");
    return request;
}

static const char *kind_of(const struct shift *shift)
{
    if (shift->before == 0 || shift->after == 0)
        return shift->before == 0 ? "new" : "gone";
    return shift->is_drift ? "drift" : "step";
}

static char *describe_shift(const struct shift *shift)
{
    const struct quantity before = shown(CELL_TIME, shift->before);
    const struct quantity after = shown(CELL_TIME, shift->after);
    if (shift->before == 0)
        return text_of("appeared, with %s,", after.text);
    if (shift->after == 0)
        return text_of("disappeared, with its %s,", before.text);
    return text_of("%s %.1f%% %s, from %s to %s,", shift->is_drift ? "drifted" : "stepped",
                   100 * fabs(shift->after / shift->before - 1),
                   shift->after > shift->before ? "slower" : "faster", before.text, after.text);
}

static struct parts parts_between(const struct past *past, size_t begin, size_t end)
{
    struct parts *parts = allocate(end - begin, sizeof *parts);
    for (size_t run = begin; run < end; run++)
        parts[run - begin] = past->runs[run].parts;
    const struct parts median = median_parts(parts, end - begin);
    free(parts);
    return median;
}

/* The parts are the whole run's, so they tell of a path only if it accounts for their change. */
static char *parts_behind(const struct past *past, const struct shift *shift)
{
    enum { RUNS_AT_EACH_END = 3 };
    const size_t first = shift->first;
    const size_t end = shift->last + 1;
    const struct parts before =
        shift->is_drift ? parts_between(past, first, stint_min(first + RUNS_AT_EACH_END, end))
                        : parts_between(past, shift->since, first);
    const struct parts after = shift->is_drift
                                   ? parts_between(past, stint_elapsed(RUNS_AT_EACH_END, end), end)
                                   : parts_between(past, first, shift->until);
    double growth_ns = 0;
    for (int part = 0; part < PART_KINDS; part++)
        growth_ns += after.ns[part] - before.ns[part];
    const double share = growth_ns != 0 ? (shift->after - shift->before) / growth_ns : 0;
    return share > 0.25 ? changed_parts(before, after) : NULL;
}

static char *describe(const struct past *past, const struct past_change *change)
{
    const struct shift *shift = &change->shift;
    const struct past_run *run = &past->runs[shift->first];
    char *text = change->entry == WHOLE_RUN ? text_of("The whole run")
                                            : name_with_callers(past->lineup, change->entry);
    append_text(&text, " ", describe_shift(shift));
    append_text(&text, shift->is_drift ? " between " : " at ", label_of(run));
    if (shift->is_drift)
        append_text(&text, " and ", label_of(&past->runs[shift->last]));
    char *others = shift->is_drift ? NULL : differences(&run[-1].conditions, &run->conditions);
    if (others)
        append_text(&text, ". That run also differs in ", others);
    char *parts = parts_behind(past, shift);
    if (parts)
        append_text(&text, ". What changed: ", parts);
    append_text(&text, "", text_of("."));
    return text;
}

static void add_opening(const struct past *past, const struct request *request, size_t told,
                        struct texts *opening)
{
    char *headline = NULL;
    if (past->run_count < FEWEST_FOR_SHIFTS)
        headline =
            text_of("It takes %d runs to tell a change from noise; gptl diff compares fewer. "
                    "There are",
                    FEWEST_FOR_SHIFTS);
    else if (past->change_count == 0)
        headline = text_of("No change of %g%% or more stands out in", 100 * request->threshold);
    else
        headline =
            text_of("%zu change%s in", past->change_count, past->change_count == 1 ? "" : "s");
    add_text(opening, text_of("%s %zu run(s), from %s to %s.", headline, past->run_count,
                              past->runs[0].name, past->runs[past->run_count - 1].name));
    free(headline);
    for (size_t i = 0; i < told; i++)
        add_text(opening, describe(past, &past->changes[i]));
    if (told < past->change_count)
        add_text(opening, text_of("%zu smaller change(s) are left out; --all lists them.",
                                  past->change_count - told));
}

static struct table_row fill_change(const void *context, size_t number, struct cell *cells)
{
    const struct past *past = context;
    const struct past_change *change = &past->changes[number];
    const struct shift *shift = &change->shift;
    const struct past_run *run = &past->runs[shift->first];
    *cells++ = owned_cell(path_of(past->lineup, change->entry));
    *cells++ = text_cell(kind_of(shift));
    *cells++ = text_cell(run->name);
    *cells++ = text_cell(run->conditions.facts);
    *cells++ = text_cell(run->conditions.date);
    *cells++ = text_cell(past->runs[shift->last].name);
    *cells++ = number_cell(CELL_TIME, shift->before);
    *cells++ = number_cell(CELL_TIME, shift->after);
    *cells = number_cell(CELL_SHARE_CHANGE, shift->after / shift->before - 1);
    return (struct table_row){0};
}

/* The rows of the CSV share this. They go path by path, and within each path run by run. */
struct courses {
    const struct past *past;
    struct texts paths;
    const char **changes; /* For each row, the kind of change that begins there, or null. */
};

static struct table_row fill_time(const void *context, size_t number, struct cell *cells)
{
    const struct courses *courses = context;
    const struct past *past = courses->past;
    const size_t entry = number / past->run_count;
    const size_t run = number % past->run_count;
    *cells++ = text_cell(courses->paths.all[entry]);
    *cells++ = text_cell(past->runs[run].name);
    *cells++ = text_cell(past->runs[run].conditions.facts);
    *cells++ = text_cell(past->runs[run].conditions.date);
    *cells++ = number_cell(CELL_TIME, past_ns(past, entry, run));
    *cells = text_cell(courses->changes[number]);
    return (struct table_row){0};
}

static void write_times(const struct past *past, struct sheet sheet)
{
    static const struct sheet_column columns[] = {{NULL, "path"},   {NULL, "run"},
                                                  {NULL, "facts"},  {NULL, "date"},
                                                  {NULL, "time_s"}, {NULL, "change"}};
    sheet.row_count = past->lineup->count * past->run_count;
    struct courses courses = {past, .changes = allocate(sheet.row_count, sizeof *courses.changes)};
    for (size_t entry = 0; entry < past->lineup->count; entry++)
        add_text(&courses.paths, path_of(past->lineup, entry));
    for (size_t i = past->change_count; i-- > 0;) {
        const struct past_change *change = &past->changes[i];
        const size_t row = change->entry * past->run_count + change->shift.first;
        courses.changes[row] = kind_of(&change->shift);
    }
    sheet.columns = columns;
    sheet.column_count = COUNT_OF(columns);
    sheet.fill = fill_time;
    sheet.context = &courses;
    write_sheet(&sheet, SHEET_CSV);
    texts_free(&courses.paths);
    free(courses.changes);
}

int command_history(int argc, char **argv)
{
    static const struct sheet_column columns[] = {
        {NULL, "path"},     {NULL, "kind"},    {NULL, "run"},
        {NULL, "facts"},    {NULL, "date"},    {NULL, "last_run"},
        {NULL, "before_s"}, {NULL, "after_s"}, {NULL, "relative_change"}};
    const struct request request = read_options(argc, argv);
    struct past past;
    struct sheet sheet = {.columns = columns,
                          .column_count = COUNT_OF(columns),
                          .fill = fill_change,
                          .context = &past};
    past_load(&past, argv + optind, (size_t)(argc - optind), request.is_flat, request.keeps_order,
              &sheet.warnings);
    past_find_changes(&past, request.threshold);
    const size_t told =
        request.has_all ? past.change_count : stint_min(past.change_count, TOLD_UNASKED);
    add_opening(&past, &request, told, &sheet.opening);
    if (past.run_count >= FEWEST_FOR_SHIFTS)
        sheet.verdict = past.change_count ? "CHANGED" : "STEADY";
    sheet.row_count = request.format == SHEET_JSON ? past.change_count : 0;

    output_begin(request.output);
    if (request.format == HTML) {
        write_history_page(&past, &sheet, told, request.has_all);
        texts_free(&sheet.opening);
        texts_free(&sheet.warnings);
    } else if (request.format == SHEET_CSV) {
        write_times(&past, sheet);
    } else {
        write_sheet(&sheet, (enum sheet_format)request.format);
    }
    if (request.format == SHEET_TEXT)
        write_text_plots(&past, told, request.has_all);
    output_end();
    past_free(&past);
    return 0;
}
