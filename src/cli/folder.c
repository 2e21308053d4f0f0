#include "cli/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/cli.h"
#include "cli/raw_file.h"
#include "cli/readers.h"
#include "core/word_table.h"

/* A live file's sign of life may be this much older than its process's death. */
#define BEAT_NS UINT64_C(100000000)

void paths_add(struct paths *paths, char *path)
{
    paths->all = grow(paths->all, paths->count, sizeof *paths->all);
    paths->all[paths->count++] = path;
}

void paths_free(struct paths *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        free(paths->all[i]);
    free(paths->all);
    *paths = (struct paths){NULL, 0};
}

struct paths folder_files(const char *folder, const char *pattern)
{
    struct paths files = {NULL, 0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, versionsort);
    if (count < 0)
        fail("%s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        if (fnmatch(pattern, entries[i]->d_name, FNM_EXTMATCH) == 0)
            paths_add(&files, text_of("%s/%s", folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return files;
}

/* 0 if there is no such file. */
static uint64_t written_ns(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0
               ? (uint64_t)status.st_mtim.tv_sec * 1000000000U + (uint64_t)status.st_mtim.tv_nsec
               : 0;
}

static uint64_t newest_ns(const struct paths *files)
{
    uint64_t newest = 0;
    for (size_t i = 0; i < files->count; i++)
        newest = stint_max(newest, written_ns(files->all[i]));
    return newest;
}

/* A climate model's: BASE.RANK if every rank has one, else BASE_stats. */
static struct paths model_reports_in(const char *folder)
{
    struct paths statistics = folder_files(folder, "*timing*_stats*");
    if (statistics.count == 0)
        return statistics;
    if (statistics.count > 1)
        fail("%s and %s are of different runs; name the one to read", statistics.all[0],
             statistics.all[1]);
    const char *name = strrchr(statistics.all[0], '/') + 1;
    char *pattern = text_of("%.*s.+([0-9])", (int)(strstr(name, "_stats") - name), name);
    struct paths ranks = folder_files(folder, pattern);
    struct input input = input_read(statistics.all[0]);
    const bool has_all = ranks.count && ranks.count == climate_rank_count(&input);
    input_free(&input);
    free(pattern);
    paths_free(has_all ? &statistics : &ranks);
    return has_all ? ranks : statistics;
}

/* The richest kind of final report, unless snapshots are newer. */
static struct paths reports_in(const char *folder)
{
    static const char *const kinds[] = {
        "timing.json",    "timing.+([0-9]).json", NULL,        "timing.+([0-9])",
        "timing.summary", "*_timing.+([0-9])",    "timing_all"};
    struct paths reports = {NULL, 0};
    for (size_t kind = 0; kind < COUNT_OF(kinds) && reports.count == 0; kind++)
        reports = kinds[kind] ? folder_files(folder, kinds[kind]) : model_reports_in(folder);
    struct paths snapshots = folder_files(folder, "timing.snapshot.+([0-9]).json");
    const bool are_newer = newest_ns(&snapshots) > newest_ns(&reports);
    paths_free(are_newer ? &reports : &snapshots);
    return are_newer ? snapshots : reports;
}

struct remains {
    struct paths paths;
    struct raw_file *files;
    size_t count;
};

static struct remains remains_in(const char *folder)
{
    struct remains remains = {folder_files(folder, "timing.*.@(raw|live)"), NULL, 0};
    remains.files = allocate(remains.paths.count, sizeof *remains.files);
    for (size_t i = 0; i < remains.paths.count; i++) {
        struct raw_file *file = &remains.files[remains.count];
        const enum raw_kind kind = raw_file_peek(remains.paths.all[i], file);
        if (kind != RAW)
            caution("%s is left out: %s", file->path, raw_obstacle(kind));
        remains.count += kind == RAW && file->process.fate != FATE_REPORTED;
    }
    return remains;
}

static bool are_of_one_job(const struct process *one, const struct process *latest)
{
    if (one->ranks != latest->ranks || !one->is_guest != !latest->is_guest ||
        (one->ranks == 1 && one->id != latest->id))
        return false;
    return one->job && latest->job ? one->job == latest->job
                                   : one->seen_ns + BEAT_NS >= latest->began_ns;
}

/* A guest stands for the folder only if it outlasted all others. */
static const struct process *latest_of(const struct remains *remains)
{
    const struct process *latest[2] = {NULL, NULL};
    for (size_t i = 0; i < remains->count; i++) {
        const struct process *process = &remains->files[i].process;
        const struct process **best = &latest[process->is_guest != 0];
        *best = !*best || process->began_ns > (*best)->began_ns ? process : *best;
    }
    return !latest[0] || (latest[1] && latest[1]->began_ns > latest[0]->seen_ns) ? latest[1]
                                                                                 : latest[0];
}

/* One for each rank: a process may have left both kinds, and the dump is then the later. */
static struct paths files_of_job(const struct remains *remains, const struct process *latest,
                                 struct word_table *by_rank)
{
    struct paths files = {NULL, 0};
    for (size_t i = 0; i < remains->count; i++) {
        const struct process *process = &remains->files[i].process;
        if (!are_of_one_job(process, latest))
            continue;
        uint64_t *best = stint_word_at(by_rank, process->rank + UINT64_C(1));
        need_memory(best != NULL);
        if (!*best || process->seen_ns > remains->files[*best - 1].process.seen_ns)
            *best = i + 1;
    }
    for (size_t i = 0; i < remains->count; i++)
        if (stint_word_get(by_rank, remains->files[i].process.rank + UINT64_C(1)) == i + 1)
            paths_add(&files, text_of("%s", remains->files[i].path));
    return files;
}

/* Where ranks do not merge, some may have finished before the rest were killed. */
static void add_finished_ranks(struct paths *files, const char *folder,
                               const struct process *latest, const struct word_table *by_rank)
{
    struct paths finished = folder_files(folder, "timing.+([0-9]).json");
    for (size_t i = 0; i < finished.count; i++) {
        const uint64_t rank = strtoull(strrchr(finished.all[i], '/') + sizeof "timing.", NULL, 10);
        if (rank < latest->ranks && !stint_word_get(by_rank, rank + 1) &&
            written_ns(finished.all[i]) + BEAT_NS > latest->began_ns)
            paths_add(files, text_of("%s", finished.all[i]));
    }
    paths_free(&finished);
}

/* Whether a later run has written its reports. A running process is never outdated. */
static bool is_outdated(const struct remains *remains, const struct process *latest,
                        const char *folder)
{
    uint64_t seen_ns = 0;
    for (size_t i = 0; i < remains->count; i++) {
        const struct raw_file *file = &remains->files[i];
        const uint64_t lag_ns = file->process.fate == FATE_RUNNING ? BEAT_NS : 0;
        if (are_of_one_job(&file->process, latest))
            seen_ns =
                stint_max(seen_ns, file->is_alive ? UINT64_MAX : file->process.seen_ns + lag_ns);
    }
    /* The job's other ranks may have ended later, each with reports of its own. */
    char *pattern = text_of("timing.@(json|summary|%06u?(.json)|snapshot.%06u.json)", latest->rank,
                            latest->rank);
    struct paths reports = folder_files(folder, pattern);
    const bool is_older = newest_ns(&reports) > seen_ns;
    free(pattern);
    paths_free(&reports);
    return is_older;
}

void folder_add_run(struct paths *files, const char *folder)
{
    struct remains remains = remains_in(folder);
    const struct process *latest = latest_of(&remains);
    struct paths chosen = {NULL, 0};
    if (latest && !is_outdated(&remains, latest, folder)) {
        struct word_table by_rank = {NULL, 0, 0};
        chosen = files_of_job(&remains, latest, &by_rank);
        add_finished_ranks(&chosen, folder, latest, &by_rank);
        stint_word_table_release(&by_rank);
    } else {
        chosen = reports_in(folder);
    }
    if (chosen.count == 0)
        fail("%s: the folder has no timing.json, timing.NNNNNN or timing.summary, and nothing of a "
             "run that was cut short",
             folder);
    for (size_t i = 0; i < chosen.count; i++)
        paths_add(files, chosen.all[i]);
    free(chosen.all);
    free(remains.files);
    paths_free(&remains.paths);
}
