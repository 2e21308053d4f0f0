/* This file finds a run in a folder whose files have no stamps, or have been renamed. Such files
 * come from GPTL, a climate model or an archive, so they are recognised by what they hold. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "io/readers.h"
#include "io/runs/load.h"
#include "io/runs/runs.h"

/* Every report has begun its first table within this many bytes. */
enum { HEAD_BYTES = 32768 };

/* The forms of one run, the most detailed first. */
enum content { WHOLE_PROFILE, ONE_RANK, WHOLE_TEXT, CONTENTS, NO_REPORT = CONTENTS };

struct report {
    char *path;
    char *stem; /* The files of one run share this part of their names. */
    enum content content;
    size_t precedence;
    uint32_t job_ranks; /* The size of the job, if a model's banner gives it. */
};

/* Returns the dot before the digits that end a name, or null. */
static const char *number_ending(const char *name)
{
    const char *dot = strrchr(name, '.');
    const size_t digits = dot ? strspn(dot + 1, "0123456789") : 0;
    return digits > 0 && digits < 10 && !dot[1 + digits] ? dot : NULL;
}

uint32_t rank_in_name(const char *path, uint32_t otherwise)
{
    char *plain = without_gz(path);
    const char *dot = number_ending(plain);
    const uint32_t rank = dot ? (uint32_t)strtoul(dot + 1, NULL, 10) : otherwise;
    free(plain);
    return rank;
}

/* The usual names outrank any other, so a job's log or a copy beside them does no harm. A file with
 * one of these names counts whatever it holds, so that its fault is reported. */
static const struct usual_name {
    const char *pattern;
    bool ends_in_number;
    enum content content;
    size_t precedence;
} usual_names[] = {
    {"*timing*_stats", false, WHOLE_TEXT, 0},
    {"*timing*_stats*", false, NO_REPORT, 0},
    {FILE_STEM "[0-9]*", true, ONE_RANK, 1},
    {SUMMARY_FILE, false, WHOLE_TEXT, 1},
    {"*_timing.[0-9]*", true, ONE_RANK, 2},
    {"timing_all", false, WHOLE_TEXT, 3},
    {"*", false, NO_REPORT, 4},
};

static const struct usual_name *usual_name_of(const char *name)
{
    const struct usual_name *usual = usual_names;
    while (fnmatch(usual->pattern, name, 0) != 0 || (usual->ends_in_number && !number_ending(name)))
        usual++;
    return usual;
}

static enum content content_of(const struct input *head, const char *name, enum content otherwise)
{
    if (head->bytes[strspn(head->bytes, " \t\n")] == '{' &&
        strstr(head->bytes, "\"stint-profile\""))
        return WHOLE_PROFILE;
    if (find_summary(head, head->bytes))
        return WHOLE_TEXT;
    if (find_thread_table(head, head->bytes))
        return number_ending(name) ? ONE_RANK : WHOLE_TEXT;
    return otherwise;
}

/* BASE_stats, BASE.summary and BASE.json go with the files BASE.RANK. */
static size_t stem_length(const char *name, enum content content)
{
    const char *end = content == WHOLE_TEXT ? strstr(name, "_stats") : NULL;
    end = end ? end : strrchr(name, '.');
    return end ? (size_t)(end - name) : strlen(name);
}

static struct report look_into(char *path)
{
    char *name = without_gz(stint_base_name(path));
    struct input head = input_peek(path, HEAD_BYTES);
    const struct usual_name *usual = usual_name_of(name);
    const struct report report = {path, name, content_of(&head, name, usual->content),
                                  usual->precedence, climate_rank_count(&head)};
    input_free(&head);
    name[stem_length(name, report.content)] = '\0';
    return report;
}

/* gzip can keep the original beside its copy. */
static bool is_spare_copy(const char *path)
{
    char *plain = without_gz(path);
    const bool is_spare = strcmp(plain, path) != 0 && access(plain, F_OK) == 0;
    free(plain);
    return is_spare;
}

/* Returns the report whose run is to be read, or null. It fails if another has as good a claim. */
static const struct report *choose_run(const struct report *reports, size_t count)
{
    const struct report *best = NULL;
    const struct report *rival = NULL;
    for (const struct report *report = reports; report < reports + count; report++) {
        if (report->content == NO_REPORT || (best && report->precedence > best->precedence))
            continue;
        if (!best || report->precedence < best->precedence) {
            best = report;
            rival = NULL;
        } else if (!rival && (strcmp(report->stem, best->stem) != 0 ||
                              (report->content == best->content && best->content != ONE_RANK))) {
            rival = report;
        }
    }
    if (rival)
        fail("%s and %s are of different runs; name the one to read", best->path, rival->path);
    return best;
}

/* Lists the fullest form of the chosen run. A model's trees are used only if every rank has one,
 * since a few ranks' would hide the slowest. */
static struct texts files_of_run(const struct report *chosen, const struct report *reports,
                                 size_t count)
{
    const struct report *first[CONTENTS] = {NULL};
    struct texts ranks = {NULL, 0};
    first[chosen->content] = chosen;
    for (const struct report *report = reports; report < reports + count; report++) {
        if (strcmp(report->stem, chosen->stem) != 0)
            continue;
        /* A rank's file that is empty or damaged must not be passed over in silence. */
        if (report->content == ONE_RANK ||
            (report->content == NO_REPORT && rank_in_name(report->path, UINT32_MAX) != UINT32_MAX))
            add_text(&ranks, text_of("%s", report->path));
        else if (report->content != NO_REPORT && !first[report->content])
            first[report->content] = report;
    }
    const struct report *text = first[WHOLE_TEXT];
    const bool has_trees =
        ranks.count && (!text || !text->job_ranks || text->job_ranks == ranks.count);
    const struct report *whole = first[WHOLE_PROFILE] ? first[WHOLE_PROFILE]
                                 : has_trees          ? NULL
                                                      : text;
    if (!whole)
        return ranks;
    texts_free(&ranks);
    struct texts files = {NULL, 0};
    add_text(&files, text_of("%s", whole->path));
    return files;
}

struct texts archived_run_in(const char *folder)
{
    struct texts all = folder_files(folder, "[!.]*");
    struct report *reports = allocate(all.count, sizeof *reports);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++)
        if (!is_spare_copy(all.all[i]))
            reports[count++] = look_into(all.all[i]);
    const struct report *chosen = choose_run(reports, count);
    const struct texts files =
        chosen ? files_of_run(chosen, reports, count) : (struct texts){NULL, 0};
    for (size_t i = 0; i < count; i++)
        free(reports[i].stem);
    free(reports);
    texts_free(&all);
    return files;
}
