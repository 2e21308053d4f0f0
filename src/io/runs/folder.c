/* This file chooses the files of a folder that make up one run. */
#include "io/runs/load.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "io/runs/runs.h"

enum { MOST_RUNS_NAMED = 20 };

struct texts folder_files(const char *folder, const char *pattern)
{
    struct texts files = {NULL, 0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, versionsort);
    if (count < 0)
        fail("%s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        if (fnmatch(pattern, entries[i]->d_name, 0) == 0)
            add_text(&files, text_of("%s/%s", folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return files;
}

static void name_other_run(const char *folder, const struct found_run *run, size_t number)
{
    struct texts files = {NULL, 0};
    run_add_fullest(run, &files);
    const char *first = strrchr(files.all[0], '/') + 1;
    if (files.count > 1)
        caution("  %s@%zu is %s and %zu more of its ranks' files", folder, number, first,
                files.count - 1);
    else
        caution("  %s@%zu is %s", folder, number, first);
    texts_free(&files);
}

static void name_others(const char *folder, const struct runs *runs)
{
    if (runs->count > 1)
        caution("%s holds %zu runs. This is the latest, and the others are left out:", folder,
                runs->count);
    for (size_t i = 1; i < runs->count && i <= MOST_RUNS_NAMED; i++)
        name_other_run(folder, &runs->all[i], i + 1);
    if (runs->count > MOST_RUNS_NAMED + 1)
        caution("  and so on, up to %s@%zu", folder, runs->count);
    if (runs->unstamped_text && !runs->all[0].pieces[0]->has_date_only)
        caution("%s is left out, with any other text that does not say which run wrote it",
                runs->unstamped_text);
}

void folder_add_run(struct texts *files, const char *folder, size_t number)
{
    struct runs runs = runs_of(folder_files(folder, FILE_STEM "*"));
    if (number > stint_max(runs.count, 1))
        fail("%s@%zu: the folder holds only %zu run(s)", folder, number,
             (size_t)stint_max(runs.count, 1));
    if (runs.count > 0) {
        run_add_fullest(&runs.all[number ? number - 1 : 0], files);
        if (number == 0)
            name_others(folder, &runs);
    } else {
        struct texts reports = archived_run_in(folder);
        if (reports.count == 0)
            fail("%s: the folder has no file that holds a profile or a timing report, and nothing "
                 "of a run that was cut short",
                 folder);
        for (size_t i = 0; i < reports.count; i++)
            add_text(files, reports.all[i]);
        free(reports.all);
    }
    runs_free(&runs);
}

bool folder_has_reports(const char *folder)
{
    struct texts files = folder_files(folder, "*timing*");
    if (files.count == 0)
        files = archived_run_in(folder);
    const bool has_any = files.count > 0;
    texts_free(&files);
    return has_any;
}

struct texts folder_live_files(const char *folder, size_t *other_jobs)
{
    struct runs runs = runs_of(folder_files(folder, LIVE_FILES));
    struct texts files = {NULL, 0};
    size_t running = 0;
    for (const struct found_run *run = runs.all; run < runs.all + runs.count; run++) {
        const bool is_running = run->ended_ns == STILL_RUNNING;
        running += is_running;
        for (size_t i = 0; i < run->count && (!is_running || running == 1); i++)
            add_text(&files, text_of("%s", run->pieces[i]->path));
    }
    *other_jobs = running ? running - 1 : 0;
    runs_free(&runs);
    return files;
}
