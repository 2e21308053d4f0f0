/* This file reads the files of a run, checks that they belong together, and merges them. */
#include "io/runs/load.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/raw/read.h"
#include "io/readers.h"
#include "io/runs/runs.h"
#include "profile/merge.h"
#include "profile/notes.h"

struct loading {
    struct loaded_run *run;
    struct word_table holders; /* By rank: 1 + the number of the file that holds it. */
    struct number_set ranks;
    struct positions positions;
    bool has_folder;
    uint64_t job_ranks;     /* The most ranks that any file says the job had. */
    bool has_unknown_gaps;  /* A merged file lacks ranks, and does not say which. */
    struct stamp first;     /* The first stamp that was found. */
    const char *first_path; /* The file that has that stamp. */
};

static void note_beginning(struct loaded_run *run, uint64_t began_ns)
{
    if (began_ns && (!run->began_ns || began_ns < run->began_ns))
        run->began_ns = began_ns;
}

/* Programs that ran alone may be merged, since they can number their reports as they like. */
static void check_same_run(struct loading *loading, const char *path, const struct stamp *stamp)
{
    if (!loading->first_path) {
        loading->first = *stamp;
        loading->first_path = path;
    }
    if (stamp->ranks != 1 && loading->first.ranks != 1 &&
        !stint_stamps_fit_one_job(stamp, &loading->first))
        fail("%s and %s are of different runs; name their folder to read the latest, or use gptl "
             "diff to compare them",
             loading->first_path, path);
    note_beginning(loading->run, stamp->began_ns);
}

/* One rank's profile is a part of its job when it stands for a folder, and whole when it is named.
 */
static void learn_from_stamp(struct loading *loading, const struct input *input,
                             const struct profile *profile)
{
    const char *note = stint_notes_get(profile, NOTE_RUN, STAMP_NOTE);
    const char *date = stint_notes_get(profile, NOTE_RUN, "date");
    struct name_parts name;
    struct stamp stamp;
    const bool has_name = parse_stored_name(input->path, &name);
    loading->run->is_snapshot |= has_name && name.kind == FILE_SNAPSHOT;
    const char *text_report = date ? "" : input->bytes;
    if (!stint_stamp_parse(note ? note : text_report, &stamp)) {
        note_beginning(loading->run, date ? date_to_ns(date) : 0);
        return;
    }
    check_same_run(loading, input->path, &stamp);
    if (loading->has_folder && has_name &&
        (name.kind == FILE_RANK_PROFILE || name.kind == FILE_SNAPSHOT))
        loading->job_ranks = stint_max(loading->job_ranks, stamp.ranks);
}

/* One rank's damaged file must not cost the others theirs. */
static struct profile read_raw_file(struct loading *loading, struct raw_file *file,
                                    enum raw_kind kind)
{
    struct profile profile = {0};
    const char *obstacle =
        kind == RAW ? read_raw(file, &profile, &loading->positions) : raw_obstacle(kind);
    if (obstacle && loading->run->files.count == 1)
        fail("%s: %s", file->path, obstacle);
    if (obstacle) {
        caution("%s is left out: %s", file->path, obstacle);
        return profile;
    }
    const struct stamp stamp = stamp_of_raw(file);
    check_same_run(loading, file->path, &stamp);
    loading->job_ranks = stint_max(loading->job_ranks, stamp.ranks);
    loading->run->is_snapshot |= file->is_alive;
    return profile;
}

/* Says why no reader has taken a file. */
static _Noreturn void refuse(const struct input *input)
{
    const char *first = input->bytes + strspn(input->bytes, " \t\n");
    if (!*first)
        fail("%s: the file is empty", input->path);
    const char *stray = strchr(first, '\x1b');
    stray = stray ? stray : strstr(first, "\xc2\xa0");
    if (has_report_top(input) && stray)
        fail_at(input, stray, "no table is found, perhaps because of this %s; take those out",
                *stray == '\x1b' ? "colour code" : "no-break space");
    if (has_report_top(input))
        fail_at(input, input->end,
                "the report stops here, before its first table: the file is cut short, or the "
                "table has lost its headings");
    fail_at(input, first,
            *first == '{' || *first == '['
                ? "this JSON has no \"format\": \"stint-profile\"; it is another kind of file, "
                  "or is cut short"
                : "this is no profile, and has no table under \"Stats for thread\" or under the "
                  "headings of a summary");
}

static struct profile read_file(struct loading *loading, uint32_t position)
{
    const char *path = loading->run->files.all[position];
    struct raw_file raw;
    const enum raw_kind kind = raw_file_peek(path, &raw);
    if (kind != NOT_RAW)
        return read_raw_file(loading, &raw, kind);
    struct input input = input_read(path);
    struct profile profile = {0};
    if (!read_json_profile(&input, &profile) && !read_climate_text(&input, &profile) &&
        !read_process_text(&input, rank_in_name(path, position), &profile) &&
        !read_summary_text(&input, &profile))
        refuse(&input);
    learn_from_stamp(loading, &input, &profile);
    input_free(&input);
    return profile;
}

static void check_new(struct loading *loading, size_t number, const struct profile *profile)
{
    const struct texts *files = &loading->run->files;
    const uint64_t ranks = profile->total[TOTAL_RANKS];
    const uint64_t missing = stint_min(profile->total[TOTAL_MISSING_RANKS], UINT32_MAX);
    /* A file of several ranks does not list them. They follow its lowest, unless some are missing.
     */
    const uint64_t known = missing ? 1 : ranks;
    loading->has_unknown_gaps |= known != ranks;
    if (missing)
        loading->job_ranks = stint_max(loading->job_ranks, ranks + missing);
    if (ranks)
        number_set_add(&loading->ranks, profile->lowest_rank,
                       (uint32_t)stint_min(profile->lowest_rank + known - 1, UINT32_MAX));
    for (uint64_t i = 0; files->count > 1 && i < stint_min(known, 1 << 24); i++) {
        uint64_t *holder = stint_word_at(&loading->holders, profile->lowest_rank + i + 1);
        need_memory(holder != NULL);
        if (*holder) // NOLINT(clang-analyzer-core.NullDereference): need_memory has checked it.
            fail("%s and %s both hold rank %lu, so they are not parts of one run; to compare runs, "
                 "use gptl diff",
                 files->all[*holder - 1], files->all[number],
                 (unsigned long)(profile->lowest_rank + i));
        *holder = number + 1;
    }
}

/* Merges the files by halves, since a merge costs as much as its larger side. */
// NOLINTNEXTLINE(misc-no-recursion)
static struct profile merged(struct loading *loading, size_t first, size_t count)
{
    if (count == 1) {
        const struct profile profile = read_file(loading, (uint32_t)first);
        check_new(loading, first, &profile);
        return profile;
    }
    struct profile profile = merged(loading, first, count / 2);
    struct profile rest = merged(loading, first + count / 2, count - count / 2);
    for (uint32_t i = 0; i < rest.metric_count; i++)
        for (uint32_t k = 0; k < profile.metric_count; k++)
            if (strcmp(rest.metrics[i].name, profile.metrics[k].name) == 0 &&
                rest.metrics[i].form != profile.metrics[k].form)
                fail("%s: the metric %s is of another form in an earlier file",
                     loading->run->files.all[first + count / 2], rest.metrics[i].name);
    need_memory(stint_profile_merge(&profile, &rest));
    stint_profile_free(&rest);
    return profile;
}

#define MISSING_REMARK "these are missing, having left nothing here: "

static void name_missing(struct number_set *present, uint32_t ranks, struct profile *profile)
{
    struct number_set missing = {NULL, 0};
    uint64_t next = 0;
    number_set_settle(present);
    for (size_t i = 0; i < present->count; next = present->ranges[i++].last + UINT64_C(1))
        if (present->ranges[i].first > next)
            number_set_add(&missing, (uint32_t)next, present->ranges[i].first - 1);
    if (next < ranks)
        number_set_add(&missing, (uint32_t)next, ranks - 1);
    profile->total[TOTAL_MISSING_RANKS] = number_set_settle(&missing);
    if (missing.count)
        remark_on_ranks(profile, MISSING_REMARK, "", &missing);
}

static void count_missing(struct loading *loading, struct profile *profile)
{
    const uint64_t ranks = profile->total[TOTAL_RANKS];
    const bool is_as_stored = loading->run->files.count == 1 && profile->total[TOTAL_MISSING_RANKS];
    /* An interpreter's workers have their process ids for ranks, so the gaps mean nothing. */
    const bool are_workers = loading->first.is_child && !loading->first.ranks;
    if (is_as_stored || are_workers || (!loading->job_ranks && !loading->positions.outcome_count))
        return;
    /* What a part of a run said of the missing ranks does not hold for the whole. */
    stint_notes_remove(profile, NOTE_REMARK, MISSING_REMARK);
    if (loading->has_unknown_gaps)
        profile->total[TOTAL_MISSING_RANKS] = stint_max(loading->job_ranks, ranks) - ranks;
    else
        name_missing(&loading->ranks, (uint32_t)stint_min(loading->job_ranks, UINT32_MAX), profile);
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Returns whether the argument is a folder, or a run in one. */
static bool add_argument(struct texts *files, const char *argument)
{
    char *folder = text_of("%s", argument);
    char *at = access(argument, F_OK) == 0 ? NULL : strrchr(folder, '@');
    const size_t number =
        at && !at[1 + strspn(at + 1, "0123456789")] ? strtoul(at + 1, NULL, 10) : 0;
    if (number)
        *at = '\0';
    const bool has_runs = is_folder(folder);
    if (has_runs)
        folder_add_run(files, folder, number);
    else
        add_text(files, text_of("%s", argument));
    free(folder);
    return has_runs;
}

struct loaded_run load_run(char *const *arguments, size_t count)
{
    struct loaded_run run = {0};
    struct loading loading = {.run = &run};
    for (size_t i = 0; i < count; i++)
        loading.has_folder |= add_argument(&run.files, arguments[i]);
    assert(run.files.all);
    run.profile = merged(&loading, 0, run.files.count);
    if (run.profile.total[TOTAL_RANKS] == 0)
        fail("none of the files can be read");
    positions_annotate(&loading.positions, &run.profile);
    count_missing(&loading, &run.profile);
    positions_free(&loading.positions);
    stint_word_table_release(&loading.holders);
    free(loading.ranks.ranges);
    return run;
}

void free_run(struct loaded_run *run)
{
    texts_free(&run->files);
    stint_profile_free(&run->profile);
}
