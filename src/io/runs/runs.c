/* This file groups a folder's files into runs by their stamps, and chooses the files that tell most
 * of each. */
#include "io/runs/runs.h"

#include <stdlib.h>
#include <string.h>

#define SECOND_NS UINT64_C(1000000000)

static int by_beginning(const void *a, const void *b)
{
    const struct piece *one = a;
    const struct piece *other = b;
    const int order = stint_order_of(one->stamp.began_ns, other->stamp.began_ns);
    return order ? order : strverscmp(one->path, other->path);
}

/* An old profile has no stamp. It tells only its command, and the second at which its process
 * began. */
static bool dates_fit(const struct piece *piece, const struct found_run *run,
                      const struct piece *holder)
{
    const struct stamp *last = &run->pieces[run->count - 1]->stamp;
    const uint64_t gap_ns = piece->stamp.began_ns - last->began_ns;
    const bool has_same_command = piece->stamp.command == last->command;
    if (piece->stamp.is_child || last->is_child)
        return false;
    if (holder)
        return piece->stamp.command == holder->stamp.command && gap_ns <= SECOND_NS;
    /* A rerun on fewer ranks leaves the earlier run's higher ranks behind. */
    return gap_ns <= 60 * SECOND_NS && (has_same_command || piece->stamp.rank != 0 || gap_ns == 0);
}

enum { NO_FIT, FITS, OVERLAPS = 1, SAME_COMMAND = 2, SAME_PROCESS = 8 };

/* Scores how well a piece fits a run. A job's ranks may each run several programs, so a piece can
 * fit several runs. */
static int fit(const struct piece *piece, const struct found_run *run)
{
    const struct stamp *stamp = &piece->stamp;
    const struct piece *last = run->pieces[run->count - 1];
    const uint64_t held = stint_word_get(&run->holders, stamp->rank + UINT64_C(1));
    const struct piece *holder = held ? run->pieces[held - 1] : NULL;
    const int likeness = stamp->command == last->stamp.command ? FITS + SAME_COMMAND : FITS;
    if (piece->has_date_only || last->has_date_only)
        return piece->has_date_only && last->has_date_only && dates_fit(piece, run, holder)
                   ? likeness
                   : NO_FIT;
    /* A process may have written one file before it knew its rank, and one after. */
    if (stamp->began_ns == last->stamp.began_ns && (stamp->ranks == 1 || last->stamp.ranks == 1))
        return SAME_PROCESS;
    if (!stint_stamps_fit_one_job(stamp, &last->stamp))
        return NO_FIT;
    if (holder)
        return holder->stamp.began_ns == stamp->began_ns ? SAME_PROCESS : NO_FIT;
    if (stamp->began_ns <= run->ended_ns)
        return likeness + OVERLAPS;
    return stamp->run || stamp->began_ns - run->ended_ns < SECOND_NS ? likeness : NO_FIT;
}

static void add_piece(struct found_run *run, const struct piece *piece)
{
    run->pieces = grow(run->pieces, run->count, sizeof(const struct piece *));
    run->pieces[run->count++] = piece;
    run->ended_ns = stint_max(run->ended_ns, piece->stamp.written_ns);
    run->is_unmarked &= piece->stamp.is_unmarked;
    uint64_t *holder = stint_word_at(&run->holders, piece->stamp.rank + UINT64_C(1));
    need_memory(holder != NULL);
    *holder = run->count;
}

static struct found_run *run_for(struct runs *runs, const struct piece *piece)
{
    struct found_run *best = NULL;
    int best_fit = FITS;
    for (size_t i = 0; i < runs->count; i++) {
        const int this_fit = fit(piece, &runs->all[i]);
        if (this_fit >= best_fit) {
            best = &runs->all[i];
            best_fit = this_fit;
        }
    }
    if (best)
        return best;
    runs->all = grow(runs->all, runs->count, sizeof *runs->all);
    runs->all[runs->count] =
        (struct found_run){.began_ns = piece->stamp.began_ns, .is_unmarked = true};
    return &runs->all[runs->count++];
}

/* Returns whether a run matters less than the other. A child process gives way to a program that
 * outlasted its start, and a script to what it started. */
static bool gives_way(const struct found_run *run, const struct found_run *other)
{
    const struct piece *first = run->pieces[0];
    if (other->pieces[0]->stamp.is_child)
        return false;
    if (first->stamp.is_child)
        return first->has_date_only || run->began_ns <= other->ended_ns;
    return run->is_unmarked && !other->is_unmarked && other->began_ns >= run->began_ns &&
           other->began_ns <= run->ended_ns;
}

static int latest_first(const void *a, const void *b)
{
    const struct found_run *one = a;
    const struct found_run *other = b;
    if (one->is_minor != other->is_minor)
        return stint_order_of(one->is_minor, other->is_minor);
    const int order = stint_order_of(other->ended_ns, one->ended_ns);
    return order ? order : by_beginning(other->pieces[0], one->pieces[0]);
}

struct runs runs_of(struct texts files)
{
    struct runs runs = {.files = files};
    const size_t piece_count = runs_find_pieces(&runs);
    qsort(runs.pieces, piece_count, sizeof *runs.pieces, by_beginning);
    for (size_t i = 0; i < piece_count; i++)
        add_piece(run_for(&runs, &runs.pieces[i]), &runs.pieces[i]);
    for (size_t i = 0; i < runs.count; i++)
        for (size_t k = 0; k < runs.count && !runs.all[i].is_minor; k++)
            runs.all[i].is_minor = gives_way(&runs.all[i], &runs.all[k]);
    if (runs.all)
        qsort(runs.all, runs.count, sizeof *runs.all, latest_first);
    return runs;
}

void runs_free(struct runs *runs)
{
    for (size_t i = 0; i < runs->count; i++) {
        free(runs->all[i].pieces);
        stint_word_table_release(&runs->all[i].holders);
    }
    free(runs->all);
    free(runs->pieces);
    texts_free(&runs->files);
}

/* A run can be on disk in these forms. Files of different forms are never merged. */
enum form { WHOLE_PROFILE, RANK_PROFILES, RANK_TEXTS, SUMMARY_TEXT, FORMS };

static enum form form_of(const struct piece *piece)
{
    switch (piece->kind) {
    case FILE_PROFILE:
        return WHOLE_PROFILE;
    case FILE_RANK_TEXT:
        return RANK_TEXTS;
    case FILE_SUMMARY:
        return SUMMARY_TEXT;
    default:
        return RANK_PROFILES;
    }
}

/* Snapshots go on while a process dies, and only a raw or live file tells that it did. A much later
 * snapshot shows that the program outlived the signal. */
static uint64_t time_against(const struct piece *piece, const struct piece *rival)
{
    const bool has_fate = piece->kind == FILE_RAW || piece->kind == FILE_LIVE;
    const uint64_t lead_ns = has_fate && rival->kind == FILE_SNAPSHOT ? 10 * SECOND_NS : 0;
    return stint_saturating_sum(piece->stamp.written_ns, lead_ns);
}

/* Returns whether a piece covers more of its run than the other does, as a later one would. */
static bool is_fuller(const struct piece *piece, const struct piece *other)
{
    if (piece->has_date_only)
        return piece->stamp.is_final ||
               (other->kind == FILE_SNAPSHOT && piece->kind != FILE_SNAPSHOT);
    return time_against(piece, other) > time_against(other, piece);
}

static enum form fullest_form(const struct found_run *run)
{
    const struct piece *best[FORMS] = {NULL};
    for (size_t i = 0; i < run->count; i++) {
        const struct piece **held = &best[form_of(run->pieces[i])];
        *held = !*held || is_fuller(run->pieces[i], *held) ? run->pieces[i] : *held;
    }
    const struct piece *whole = best[WHOLE_PROFILE];
    const struct piece *rank = best[RANK_PROFILES];
    const struct piece *text = best[RANK_TEXTS];
    /* A run may go on after the program's own summary, and then be killed or end unmerged. */
    const bool has_gone_on = whole && rank && !whole->stamp.is_final && is_fuller(rank, whole) &&
                             (rank->kind != FILE_RANK_PROFILE || rank->stamp.is_final);
    if (whole && !has_gone_on)
        return WHOLE_PROFILE;
    if (rank && (whole || !text || rank->kind == FILE_RANK_PROFILE || is_fuller(rank, text)))
        return RANK_PROFILES;
    return text ? RANK_TEXTS : SUMMARY_TEXT;
}

static int by_number(const void *a, const void *b)
{
    const struct piece *one = *(const struct piece *const *)a;
    const struct piece *other = *(const struct piece *const *)b;
    const int order = stint_order_of(one->number, other->number);
    return order ? order : strcmp(one->path, other->path);
}

void run_add_fullest(const struct found_run *run, struct texts *files)
{
    const enum form form = fullest_form(run);
    const struct piece **candidates = allocate(run->count, sizeof(const struct piece *));
    size_t count = 0;
    for (size_t i = 0; i < run->count; i++)
        if (form_of(run->pieces[i]) == form)
            candidates[count++] = run->pieces[i];
    qsort(candidates, count, sizeof(const struct piece *), by_number);
    for (size_t i = 0; i < count;) {
        const struct piece *best = candidates[i++];
        for (; i < count && candidates[i]->number == best->number; i++)
            if (is_fuller(candidates[i], best))
                best = candidates[i];
        add_text(files, text_of("%s", best->path));
    }
    free(candidates);
}
