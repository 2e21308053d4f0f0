/* gptl report loads a run, makes the view that the options ask for, and writes it in one format. */
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/exports/listings.h"
#include "io/writers.h"
#include "modules/hotspots/spots.h"
#include "modules/steps/step_findings.h"
#include "profile/notes.h"
#include "profile/profile.h"

#define FORMAT_WORDS "text, csv, json, folded, speedscope, hatchet, html"
enum format { TEXT, CSV, JSON, FOLDED, SPEEDSCOPE, HATCHET, HTML };

/* Text with more rows than this leaves out the shortest, unless a threshold is given. */
enum { MOST_ROWS_UNASKED = 200 };
#define USUAL_THRESHOLD 0.005

static const char help[] =
    "usage: gptl report [OPTION...] [FILE-OR-FOLDER...]\n"
    "Shows where the time went. Reads timing.json, and GPTL's timing.NNNNNN and timing.summary.\n"
    "Files of different ranks are merged. With none, it looks in the current folder.\n"
    "\n"
    "  -f, --format FORMAT   " FORMAT_WORDS "\n"
    "  -o, --output FILE     in place of standard output\n"
    "      --view VIEW       " VIEW_WORDS "; or --flat, --callers\n"
    "                        findings, hotspots, sites, ranks, health, threads, efficiency,\n"
    "                        gpus, gpu_idle\n"
    "  -s, --sort KEY        " ORDER_WORDS "\n"
    "  -d, --depth LEVELS    show only so many levels\n"
    "  -t, --threshold N%    leave out rows under this share (0.5% in text of over 200 rows)\n"
    "  -m, --match NAME      only names that hold this text or match this glob, with their\n"
    "                        callers and all below them\n"
    "  -x, --exclude PATTERN leave out names that match these globs, such as 'std::*,MPI_*'; "
    "their\n"
    "                        self time goes to their callers\n"
    "      --full-names      C++ names with their types, in text and html too\n"
    "      --steps           plot every region's steps; in csv, a row per region and step\n"
    "      --step-length T   the simulated time of a step, such as 30min, for the throughput\n"
    "  -h, --help\n";

static void write_json(const struct report *report)
{
    need_memory(stint_write_json(stdout, report->profile));
}

struct request {
    enum format format;
    struct view_options view;
    const struct listing *listing; /* It is null for a view of the tree. */
    const char *output, *step_length;
    char *excluded; /* All patterns of --exclude, from malloc. */
    bool has_full_names, has_steps, has_threshold, has_order, draws_samples;
    unsigned view_options; /* How many were given. */
};

static void choose_order(struct view_options *view, const char *key)
{
    view->sort_column = added_column(key);
    view->order =
        view->sort_column ? BY_ADDED_COLUMN : (enum order)choose("--sort", key, ORDER_WORDS);
}

static void choose_view(struct request *request, const char *name)
{
    char *words = text_of(VIEW_WORDS);
    request->listing = NULL;
    for (const struct listing *listing = NULL; (listing = listing_after(listing));) {
        append_text(&words, ", ", text_of("%s", listing->name));
        if (strcmp(name, listing->name) == 0)
            request->listing = listing;
    }
    request->view.kind =
        request->listing ? VIEW_TREE : (enum view_kind)choose("--view", name, words);
    free(words);
}

static struct request read_options(int argc, char **argv)
{
    enum { VIEW = 256, FLAT, CALLERS, STEPS, STEP_LENGTH, FULL_NAMES };
    static const struct option options[] = {{"format", required_argument, NULL, 'f'},
                                            {"output", required_argument, NULL, 'o'},
                                            {"view", required_argument, NULL, VIEW},
                                            {"flat", no_argument, NULL, FLAT},
                                            {"callers", no_argument, NULL, CALLERS},
                                            {"sort", required_argument, NULL, 's'},
                                            {"depth", required_argument, NULL, 'd'},
                                            {"threshold", required_argument, NULL, 't'},
                                            {"match", required_argument, NULL, 'm'},
                                            {"exclude", required_argument, NULL, 'x'},
                                            {"full-names", no_argument, NULL, FULL_NAMES},
                                            {"steps", no_argument, NULL, STEPS},
                                            {"step-length", required_argument, NULL, STEP_LENGTH},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    struct request request = {0};
    for (int option = 0;
         (option = next_option(argc, argv, ":f:o:s:d:t:m:x:h", options, help)) != -1;) {
        request.view_options +=
            option != 'f' && option != 'o' && option != STEP_LENGTH && option != FULL_NAMES;
        request.has_order |= option == 's';
        request.has_threshold |= option == 't';
        if (option == 'f')
            request.format = (enum format)choose("--format", optarg, FORMAT_WORDS);
        else if (option == 'o')
            request.output = optarg;
        else if (option == 'x')
            append_text(&request.excluded, ",", text_of("%s", optarg));
        else if (option == FULL_NAMES)
            request.has_full_names = true;
        else if (option == STEPS)
            request.has_steps = true;
        else if (option == STEP_LENGTH)
            request.step_length = optarg;
        else if (option == 's')
            choose_order(&request.view, optarg);
        else if (option == 'd')
            request.view.depth = parse_count("--depth", optarg);
        else if (option == 't')
            request.view.threshold = parse_percentage("--threshold", optarg);
        else if (option == 'm')
            request.view.match = optarg;
        else if (option == VIEW)
            choose_view(&request, optarg);
        else
            choose_view(&request, option == FLAT ? "flat" : "callers");
    }
    /* A flame graph of the hot spots has the sampled stacks under the regions. */
    request.draws_samples = request.listing && strcmp(request.listing->name, "hotspots") == 0 &&
                            (request.format == FOLDED || request.format == SPEEDSCOPE);
    request.listing = request.draws_samples ? NULL : request.listing;
    if (request.view_options > request.draws_samples && request.format != TEXT &&
        request.format != CSV)
        fail("views, sorting and filters are for the formats text and csv; the others have the "
             "whole tree, or with --view hotspots the sampled stacks in folded and speedscope");
    if (request.step_length && !(stint_parse_step_length(request.step_length) > 0))
        fail("--step-length cannot be \"%s\": it is " STEP_LENGTH_FORM, request.step_length);
    if (request.format == CSV && request.view.kind == VIEW_CALLERS)
        fail("the callers' view is for the format text");
    if (request.listing &&
        (request.has_order || request.view.depth || request.excluded || request.has_steps))
        fail("--sort, --depth, --exclude and --steps are not for the view %s; it takes --match and "
             "--threshold",
             request.listing->name);
    const enum order order_of_tree = request.format == CSV ? BY_START : BY_TIME;
    if (!request.has_order)
        request.view.order = request.view.kind == VIEW_TREE ? order_of_tree : BY_SELF;
    return request;
}

/* Applies the usual threshold, unless that leaves no row, as in a run of many small regions. */
static void limit_rows(struct report *report, struct view_options *options)
{
    struct view_options limited = *options;
    limited.threshold = USUAL_THRESHOLD;
    struct view view = view_of(report->profile, &limited);
    if (view.count == 0) {
        view_free(&view);
        return;
    }
    view_free(&report->view);
    report->view = view;
    *options = limited;
}

int command_report(int argc, char **argv)
{
    static void (*const writers[])(const struct report *) = {
        write_text,       write_csv,     write_json, write_folded,
        write_speedscope, write_hatchet, write_html};
    struct request request = read_options(argc, argv);
    struct loaded_run run = optind < argc ? load_run(argv + optind, (size_t)(argc - optind))
                                          : load_run((char *[]){"."}, 1);
    if (request.has_steps || request.step_length)
        require_steps(&run);
    need_memory(!request.step_length ||
                stint_notes_set(&run.profile, NOTE_RUN, 0, STEP_LENGTH_NOTE, request.step_length));
    struct exclusion exclusion = {0};
    if (request.excluded) {
        exclusion = exclude_rows(&run.profile, request.excluded);
        request.view.exclusion = &exclusion;
    }
    /* Programs read the other formats, and know functions by their whole names. */
    struct profile shown = {0};
    if (!request.has_full_names && (request.format == TEXT || request.format == HTML)) {
        need_memory(stint_short_names_make(&run.profile, &shown));
        request.view.with_whole_names = &run.profile;
    }
    struct profile sampled =
        request.draws_samples ? profile_of_samples(&run.profile) : (struct profile){0};
    const struct profile *profile = request.view.with_whole_names ? &shown
                                    : request.draws_samples       ? &sampled
                                                                  : &run.profile;
    struct report report = {&run, profile, &request.view, view_of(profile, &request.view),
                            request.has_steps};
    if (request.format == TEXT && !request.listing && !request.has_threshold &&
        !request.view.match && report.view.count > MOST_ROWS_UNASKED)
        limit_rows(&report, &request.view);
    output_begin(request.output);
    if (request.listing)
        write_listing(&report, request.listing, request.format == CSV ? FOR_PROGRAMS : FOR_PEOPLE,
                      request.has_threshold);
    else if (request.has_steps && request.format == CSV)
        write_steps_csv(&report);
    else
        writers[request.format](&report);
    output_end();
    view_free(&report.view);
    stint_short_names_release(&shown);
    profile_of_samples_free(&sampled);
    exclusion_free(&exclusion);
    free(request.excluded);
    free_run(&run);
    return 0;
}
