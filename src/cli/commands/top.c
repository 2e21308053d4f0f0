/* gptl top reads a running job's live files, and shows where its ranks are and their hot
 * regions. */
#include <stdlib.h>
#include <unistd.h>

#include "base/system.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/exports/formats.h"
#include "io/raw/read.h"
#include "profile/merge.h"
#include "profile/profile.h"
#include "report/findings.h"
#include "report/table.h"

static const char help[] =
    "usage: gptl top [OPTION...] [FOLDER]\n"
    "Shows where a running job's ranks on this node are now, and their hot regions. The job must "
    "have\n"
    "been started with GPTL_LIVE=FOLDER, or gptl run --live. The folder is GPTL_LIVE's, or this "
    "one.\n"
    "\n"
    "  -1, --once            show it once (as when the output is no terminal)\n"
    "  -i, --interval TIME   between updates (2s)\n"
    "  -r, --rows COUNT      of places, and of regions (10)\n"
    "  -h, --help\n";

struct job {
    struct profile profile;
    struct positions positions;
    size_t running, dead, other_jobs;
};

static struct job read_job(const char *folder)
{
    struct job job = {0};
    struct texts files = folder_live_files(folder, &job.other_jobs);
    for (size_t i = 0; i < files.count; i++) {
        struct raw_file file;
        struct profile profile = {0};
        if (raw_file_peek(files.all[i], &file) != RAW || file.process.fate == FATE_REPORTED)
            continue;
        job.dead += !file.is_alive;
        if (file.is_alive && !read_raw(&file, &profile, &job.positions)) {
            job.running++;
            need_memory(stint_profile_merge(&job.profile, &profile));
        }
        stint_profile_free(&profile);
    }
    texts_free(&files);
    return job;
}

static void put_places(struct job *job, size_t rows)
{
    size_t count = 0;
    struct group *groups = positions_groups(&job->positions, &count);
    size_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = groups[i].is_main ? groups[i].size : largest;
    for (size_t i = 0; i < count && i < rows; i++) {
        const bool stands_out = groups[i].is_main && 2 * groups[i].size <= largest;
        put_style(stands_out ? STYLE_RED : STYLE_PLAIN);
        printf("%c %s%s: ", stands_out ? '*' : ' ', groups[i].who, groups[i].how_long);
        stint_put_text(stdout, groups[i].path);
        put_style(STYLE_PLAIN);
        putchar('\n');
        for (size_t k = 0; k < groups[i].details.count; k++) {
            stint_put_blanks(stdout, 6);
            stint_put_text(stdout, groups[i].details.all[k]);
            putchar('\n');
        }
    }
    if (count > rows)
        printf("  and %zu more places; --rows shows them\n", count - rows);
    groups_free(groups, count);
}

static void put_job(struct job *job, size_t rows)
{
    const struct view_options options = {.kind = VIEW_FLAT, .order = BY_SELF};
    struct profile shown;
    need_memory(stint_short_names_make(&job->profile, &shown));
    struct report report = {NULL, &shown, &options, view_of(&shown, &options), false};
    put_headline(&job->profile);
    stint_put_blocks(AT_TOP, stdout, "", &job->profile, NULL);
    if (job->dead)
        printf("%zu more file(s) here are of processes that have died; gptl report reads them.\n",
               job->dead);
    if (job->other_jobs)
        printf("%zu more job(s) are running here, and are left out.\n", job->other_jobs);
    puts("\nWhere they are now:");
    put_places(job, rows);
    puts("\nHot regions:");
    report.view.count = stint_min(report.view.count, rows);
    write_rows(&report);
    view_free(&report.view);
    stint_short_names_release(&shown);
}

int command_top(int argc, char **argv)
{
    static const struct option options[] = {{"once", no_argument, NULL, '1'},
                                            {"interval", required_argument, NULL, 'i'},
                                            {"rows", required_argument, NULL, 'r'},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    const bool is_terminal = isatty(STDOUT_FILENO);
    bool is_once = false;
    double interval_ns = -1;
    size_t rows = 10;
    for (int option = 0; (option = next_option(argc, argv, ":1i:r:h", options, help)) != -1;) {
        is_once |= option == '1';
        interval_ns = option == 'i' ? parse_duration("--interval", optarg) : interval_ns;
        rows = option == 'r' ? parse_count("--rows", optarg) : rows;
    }
    if (argc - optind > 1)
        fail("it takes one folder; see gptl top --help");
    const char *live = getenv("GPTL_LIVE");
    const char *folder = optind < argc ? argv[optind] : live && *live ? live : ".";
    is_once |= !is_terminal && interval_ns < 0;
    for (bool is_first = true;; is_first = false) {
        struct job job = read_job(folder);
        if (is_first && job.running == 0)
            fail(job.dead
                     ? "%s: no process there is running; gptl report reads what they left"
                     : "%s: no process has its files there; start the job with GPTL_LIVE set to it",
                 folder);
        if (job.running && is_terminal && !is_once)
            fputs("\033[H\033[2J", stdout);
        else if (!is_first)
            putchar('\n');
        if (job.running)
            put_job(&job, rows);
        else
            puts("The job has ended.");
        stint_profile_free(&job.profile);
        positions_free(&job.positions);
        if (is_once || job.running == 0 || fflush(stdout) != 0)
            return 0;
        const double ms = interval_ns / 1e9 * 1000;
        stint_pause_ms(interval_ns < 0 ? 2000 : 1 + (long)stint_min((uint64_t)ms, INT32_MAX));
    }
}
