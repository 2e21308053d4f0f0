#include "cli/load.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/readers.h"
#include "core/word_table.h"
#include "profile/merge.h"

static void add_file(struct paths *files, char *path)
{
    files->all = grow(files->all, files->count, sizeof *files->all);
    files->all[files->count++] = path;
}

/* The richest kind that the folder has. */
static void add_folder(struct paths *files, const char *folder)
{
    static const char *const kinds[] = {"timing.json", "timing.+([0-9]).json", "timing.+([0-9])",
                                        "timing.summary"};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, versionsort);
    if (count < 0)
        fail("%s: %s", folder, strerror(errno));
    const size_t before = files->count;
    for (size_t kind = 0; kind < COUNT_OF(kinds) && files->count == before; kind++)
        for (int i = 0; i < count; i++)
            if (fnmatch(kinds[kind], entries[i]->d_name, FNM_EXTMATCH) == 0)
                add_file(files, text_of("%s/%s", folder, entries[i]->d_name));
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    if (files->count == before)
        fail("%s: the folder has no timing.json, timing.NNNNNN or timing.summary", folder);
}

static uint32_t rank_in_name(const char *path, uint32_t otherwise)
{
    const char *dot = strrchr(path, '.');
    const size_t digits = dot ? strspn(dot + 1, "0123456789") : 0;
    return digits > 0 && digits < 10 && !dot[1 + digits] ? (uint32_t)strtoul(dot + 1, NULL, 10)
                                                         : otherwise;
}

static struct profile read_file(const char *path, uint32_t position)
{
    struct input input = input_read(path);
    struct profile profile = {0};
    if (!read_json_profile(&input, &profile) &&
        !read_process_text(&input, rank_in_name(path, position), &profile) &&
        !read_summary_text(&input, &profile)) {
        const char *first = input.bytes + strspn(input.bytes, " \t\n");
        if (!*first)
            fail("%s: the file is empty", input.path);
        if (find_line(&input, input.bytes, "GPTL version info:"))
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

static void check_new(const struct paths *files, size_t number, const struct profile *profile,
                      struct word_table *holders)
{
    /* A file of several ranks does not list them. They are taken to follow its lowest. */
    for (uint64_t i = 0; files->count > 1 && i < stint_min(profile->total[TOTAL_RANKS], 1 << 24);
         i++) {
        uint64_t *holder = stint_word_at(holders, profile->lowest_rank + i + 1);
        need_memory(holder != NULL);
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
static struct profile merged(const struct paths *files, size_t first, size_t count,
                             struct word_table *holders)
{
    if (count == 1) {
        const struct profile profile = read_file(files->all[first], (uint32_t)first);
        check_new(files, first, &profile, holders);
        return profile;
    }
    struct profile profile = merged(files, first, count / 2, holders);
    struct profile rest = merged(files, first + count / 2, count - count / 2, holders);
    for (uint32_t i = 0; i < rest.metric_count; i++)
        for (uint32_t k = 0; k < profile.metric_count; k++)
            if (strcmp(rest.metrics[i].name, profile.metrics[k].name) == 0 &&
                rest.metrics[i].form != profile.metrics[k].form)
                fail("%s: the metric %s is of another form in an earlier file",
                     files->all[first + count / 2], rest.metrics[i].name);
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
            add_folder(&run.files, arguments[i]);
        else
            add_file(&run.files, text_of("%s", arguments[i]));
    }
    assert(run.files.all);
    struct word_table holders = {NULL, 0, 0};
    run.profile = merged(&run.files, 0, run.files.count, &holders);
    stint_word_table_release(&holders);
    return run;
}

void free_run(struct loaded_run *run)
{
    for (size_t i = 0; i < run->files.count; i++)
        free(run->files.all[i]);
    free(run->files.all);
    stint_profile_free(&run->profile);
}
