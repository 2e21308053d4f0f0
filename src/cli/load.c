#include "cli/load.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/read_raw.h"
#include "cli/readers.h"
#include "core/word_table.h"
#include "profile/merge.h"

struct loading {
    const struct paths *files;
    struct word_table holders; /* By rank. */
    struct number_set ranks;
    struct whereabouts whereabouts;
};

static uint32_t rank_in_name(const char *path, uint32_t otherwise)
{
    const char *dot = strrchr(path, '.');
    const size_t digits = dot ? strspn(dot + 1, "0123456789") : 0;
    return digits > 0 && digits < 10 && !dot[1 + digits] ? (uint32_t)strtoul(dot + 1, NULL, 10)
                                                         : otherwise;
}

/* One rank's damaged file must not cost the others theirs. */
static struct profile read_raw_file(struct loading *loading, struct raw_file *file,
                                    enum raw_kind kind)
{
    struct profile profile = {0};
    const char *obstacle =
        kind == RAW ? read_raw(file, &profile, &loading->whereabouts) : raw_obstacle(kind);
    if (obstacle && loading->files->count == 1)
        fail("%s: %s", file->path, obstacle);
    if (obstacle)
        caution("%s is left out: %s", file->path, obstacle);
    return profile;
}

static struct profile read_file(struct loading *loading, uint32_t position)
{
    const char *path = loading->files->all[position];
    struct raw_file raw;
    const enum raw_kind kind = raw_file_peek(path, &raw);
    if (kind != NOT_RAW)
        return read_raw_file(loading, &raw, kind);
    struct input input = input_read(path);
    struct profile profile = {0};
    if (!read_json_profile(&input, &profile) && !read_climate_text(&input, &profile) &&
        !read_process_text(&input, rank_in_name(path, position), &profile) &&
        !read_summary_text(&input, &profile)) {
        const char *first = input.bytes + strspn(input.bytes, " \t\n");
        if (!*first)
            fail("%s: the file is empty", input.path);
        if (find_line(&input, input.bytes, "GPTL version info:") ||
            find_line(&input, input.bytes, "$Id: ") || climate_rank_count(&input))
            fail_at(&input, input.end,
                    "the report stops here, before its first table: the file is cut short");
        fail_at(&input, first,
                *first == '{' || *first == '['
                    ? "this JSON has no \"format\": \"stint-profile\"; it is another kind of file, "
                      "or is cut short"
                    : "this is not a timing.json, a timing.NNNNNN or a timing.summary");
    }
    input_free(&input);
    return profile;
}

static void check_new(struct loading *loading, size_t number, const struct profile *profile)
{
    const struct paths *files = loading->files;
    if (profile->total[TOTAL_RANKS])
        number_set_add(&loading->ranks, profile->lowest_rank,
                       (uint32_t)stint_min(profile->lowest_rank + profile->total[TOTAL_RANKS] - 1,
                                           UINT32_MAX));
    /* A file of several ranks does not list them. They are taken to follow its lowest. */
    for (uint64_t i = 0; files->count > 1 && i < stint_min(profile->total[TOTAL_RANKS], 1 << 24);
         i++) {
        uint64_t *holder = stint_word_at(&loading->holders, profile->lowest_rank + i + 1);
        if (!holder)
            fail("out of memory");
        if (*holder)
            fail("%s and %s both hold rank %lu, so they are not parts of one run; to compare runs, "
                 "use gptl diff",
                 files->all[*holder - 1], files->all[number],
                 (unsigned long)(profile->lowest_rank + i));
        *holder = number + 1;
    }
}

/* By halves, since a merge costs as much as its larger side. */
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
                     loading->files->all[first + count / 2], rest.metrics[i].name);
    need_memory(stint_profile_merge(&profile, &rest));
    stint_profile_free(&rest);
    return profile;
}

struct loaded_run load_run(char *const *arguments, size_t count)
{
    struct loaded_run run = {0};
    for (size_t i = 0; i < count; i++) {
        struct stat status;
        if (stat(arguments[i], &status) == 0 && S_ISDIR(status.st_mode))
            folder_add_run(&run.files, arguments[i]);
        else
            paths_add(&run.files, text_of("%s", arguments[i]));
    }
    assert(run.files.all);
    struct loading loading = {.files = &run.files};
    run.profile = merged(&loading, 0, run.files.count);
    if (run.profile.total[TOTAL_RANKS] == 0)
        fail("none of the files can be read");
    whereabouts_annotate(&loading.whereabouts, &loading.ranks, &run.profile);
    whereabouts_free(&loading.whereabouts);
    stint_word_table_release(&loading.holders);
    free(loading.ranks.ranges);
    return run;
}

void free_run(struct loaded_run *run)
{
    paths_free(&run->files);
    stint_profile_free(&run->profile);
}

void require_steps(const struct loaded_run *run)
{
    if (!run->profile.steps || run->profile.steps->bin_count == 0)
        fail("%s: the run has no steps after its first; call GPTLstep, or use gptl run "
             "--step-region",
             run->files.all[0]);
}
