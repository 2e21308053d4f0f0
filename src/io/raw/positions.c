/* This file groups processes by their fate and threads by their position, and puts both into
 * words. */
#include "io/raw/read.h"

#include <stdlib.h>
#include <string.h>

#include "base/failure.h"
#include "base/signal_names.h"
#include "profile/notes.h"
#include "report/units.h"

enum { GROUPS_NOTED = 16, DETAILS_SHOWN = 4 };

struct outcome {
    char *text;
    uint32_t rank;
};

static void add_outcome(struct positions *positions, const struct process *process, char *text)
{
    positions->outcomes =
        grow(positions->outcomes, positions->outcome_count, sizeof *positions->outcomes);
    positions->outcomes[positions->outcome_count++] = (struct outcome){text, process->rank};
}

static char *fate_text(const struct raw_file *file)
{
    const struct process *process = &file->process;
    const struct fatal_signal *fatal =
        process->fate == FATE_SIGNAL ? stint_fatal_signal(process->code) : NULL;
    if (file->is_alive)
        return text_of("the run is still going on");
    if (fatal)
        return text_of("the run was cut short by %s", fatal->name);
    if (process->fate == FATE_MPI_ABORT)
        return text_of("the run was cut short by MPI_Abort with code %d", process->code);
    if (process->fate == FATE_MPI_ERROR)
        return text_of("the run was cut short by a fatal MPI error of class %d", process->code);
    if (process->fate == FATE_SANITIZER)
        return text_of("the run was cut short by a sanitizer");
    if (process->fate == FATE_EXIT)
        return text_of("the run was cut short by an exit without MPI_Finalize");
    return text_of(
        "the run was cut short with no warning, as by SIGKILL or the out-of-memory killer,");
}

void positions_add_process(struct positions *positions, const struct raw_file *file,
                           bool is_incomplete)
{
    add_outcome(positions, &file->process, fate_text(file));
    if (is_incomplete)
        add_outcome(
            positions, &file->process,
            text_of("some call paths were damaged, cut off or just being made, and are left out"));
}

void positions_add_stay(struct positions *positions, struct stay stay)
{
    if (!stay.path && stay.thread > 0) {
        free(stay.detail);
        free(stay.stack);
        return;
    }
    stay.path = stay.path ? stay.path : text_of("no region");
    positions->stays = grow(positions->stays, positions->stay_count, sizeof stay);
    positions->stays[positions->stay_count++] = stay;
}

void positions_free(struct positions *positions)
{
    for (size_t i = 0; i < positions->outcome_count; i++)
        free(positions->outcomes[i].text);
    for (size_t i = 0; i < positions->stay_count; i++) {
        free(positions->stays[i].path);
        free(positions->stays[i].detail);
        free(positions->stays[i].stack);
    }
    free(positions->outcomes);
    free(positions->stays);
}

static int by_place(const void *a, const void *b)
{
    const struct stay *first = a;
    const struct stay *second = b;
    const int by_role = (first->thread > 0) - (second->thread > 0);
    return by_role ? by_role : strcmp(first->path, second->path);
}

static int by_detail(const void *a, const void *b)
{
    const int order = by_place(a, b);
    return order ? order
                 : strcmp(((const struct stay *)a)->detail, ((const struct stay *)b)->detail);
}

static char *range_text(uint64_t least_ns, uint64_t most_ns)
{
    const struct quantity from = stint_duration((double)least_ns);
    const struct quantity to = stint_duration((double)most_ns);
    return strcmp(from.text, to.text) ? text_of("%s to %s", from.text, to.text)
                                      : text_of("%s", to.text);
}

static char *span_text(const struct stay *stays, size_t count)
{
    uint64_t least = UNTIMED;
    uint64_t most = 0;
    bool is_upper_bound = false;
    for (const struct stay *stay = stays; stay < stays + count; stay++) {
        least = stint_min(least, stay->ns);
        most = stint_max(most, stay->ns == UNTIMED ? 0 : stay->ns);
        is_upper_bound |= stay->is_upper_bound;
    }
    if (least == UNTIMED)
        return text_of("%s", "");
    char *text = text_of(" for %s", is_upper_bound ? "at most " : "");
    append_text(&text, "", range_text(is_upper_bound ? most : least, most));
    return text;
}

/* The stays have one detail. */
static char *detail_text(const struct stay *stays, size_t count, bool names_ranks)
{
    struct number_set ranks = {NULL, 0};
    uint64_t least = UNTIMED;
    uint64_t most = 0;
    for (const struct stay *stay = stays; stay < stays + count; stay++) {
        if (names_ranks)
            number_set_add(&ranks, stay->rank, stay->rank);
        least = stint_min(least, stay->ago_ns);
        most = stint_max(most, stay->ago_ns);
    }
    char *text = names_ranks ? number_set_text(&ranks, "rank") : NULL;
    append_text(&text, " ", text_of("%s", stays->detail));
    if (most != UNTIMED) {
        append_text(&text, ", ", range_text(least, most));
        append_text(&text, " ", text_of("ago"));
    }
    return text;
}

/* A run of stays with one detail. */
struct alike {
    const struct stay *stays;
    size_t count;
    uint32_t lowest_rank;
};

static int by_size_and_rank(const void *a, const void *b)
{
    const struct alike *first = a;
    const struct alike *second = b;
    const int by_size = stint_order_of(first->count, second->count);
    return by_size ? by_size : stint_order_of(first->lowest_rank, second->lowest_rank);
}

/* The rarest details come first, as the rarest places do. */
static void add_details(struct texts *details, const struct stay *stays, size_t count)
{
    struct alike *runs = allocate(count, sizeof *runs);
    size_t run_count = 0;
    for (const struct stay *stay = stays; stay < stays + count; stay++) {
        if (!*stay->detail)
            continue;
        if (run_count == 0 || strcmp(stay->detail, stay[-1].detail) != 0)
            runs[run_count++] = (struct alike){stay, 0, stay->rank};
        struct alike *run = &runs[run_count - 1];
        run->count++;
        run->lowest_rank = (uint32_t)stint_min(run->lowest_rank, stay->rank);
    }
    qsort(runs, run_count, sizeof *runs, by_size_and_rank);
    for (size_t i = 0; i < run_count && i < DETAILS_SHOWN; i++)
        add_text(details, detail_text(runs[i].stays, runs[i].count, runs[i].count < count));
    if (run_count > DETAILS_SHOWN)
        add_text(details, text_of("and %zu more of the kind", run_count - DETAILS_SHOWN));
    free(runs);
}

/* The stacks are a second kind of detail, since ranks may share one and not the other. */
static struct texts details_of(const struct stay *stays, size_t count)
{
    static char unknown[] = "";
    struct texts details = {NULL, 0};
    struct stay *by_stack = allocate(count, sizeof *by_stack);
    for (size_t i = 0; i < count; i++) {
        by_stack[i] = stays[i];
        by_stack[i].detail = stays[i].stack ? stays[i].stack : unknown;
        by_stack[i].ago_ns = UNTIMED;
    }
    qsort(by_stack, count, sizeof *by_stack, by_detail);
    add_details(&details, stays, count);
    add_details(&details, by_stack, count);
    free(by_stack);
    return details;
}

static struct group group_of(const struct stay *stays, size_t count)
{
    struct number_set ranks = {NULL, 0};
    struct number_set threads = {NULL, 0};
    for (const struct stay *stay = stays; stay < stays + count; stay++) {
        number_set_add(&ranks, stay->rank, stay->rank);
        number_set_add(&threads, stay->thread, stay->thread);
    }
    const bool is_all = number_set_settle(&ranks) * number_set_settle(&threads) <= count;
    char *rank_text = number_set_text(&ranks, "rank");
    char *thread_text = number_set_text(&threads, "thread");
    const struct group group = {
        text_of("%s, %s%s", rank_text, is_all ? "" : "some of ", thread_text),
        span_text(stays, count),
        details_of(stays, count),
        stays->path,
        count,
        stays->thread == 0};
    free(rank_text);
    free(thread_text);
    return group;
}

static int by_rarity(const void *a, const void *b)
{
    const struct group *first = a;
    const struct group *second = b;
    if (first->is_main != second->is_main)
        return second->is_main - first->is_main;
    const int by_size = stint_order_of(first->size, second->size);
    return by_size ? by_size : strverscmp(first->who, second->who);
}

struct group *positions_groups(struct positions *positions, size_t *count)
{
    struct stay *stays = positions->stays;
    struct group *groups = allocate(positions->stay_count, sizeof *groups);
    *count = 0;
    if (stays)
        qsort(stays, positions->stay_count, sizeof *stays, by_detail);
    for (size_t first = 0, end = 0; stays && first < positions->stay_count; first = end) {
        while (end < positions->stay_count && by_place(&stays[first], &stays[end]) == 0)
            end++;
        groups[(*count)++] = group_of(stays + first, end - first);
    }
    qsort(groups, *count, sizeof *groups, by_rarity);
    return groups;
}

void groups_free(struct group *groups, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(groups[i].who);
        free(groups[i].how_long);
        texts_free(&groups[i].details);
    }
    free(groups);
}

static void remark(struct profile *profile, char *text)
{
    need_memory(stint_notes_set(profile, NOTE_REMARK, profile->lowest_rank, text, ""));
    free(text);
}

void remark_on_ranks(struct profile *profile, const char *text, const char *link,
                     struct number_set *ranks)
{
    char *who = number_set_text(ranks, "rank");
    remark(profile, text_of("%s%s%s", text, link, who));
    free(who);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(((const struct outcome *)a)->text, ((const struct outcome *)b)->text);
}

static void note_outcomes(struct outcome *outcomes, size_t count, struct profile *profile)
{
    struct number_set ranks = {NULL, 0};
    qsort(outcomes, count, sizeof *outcomes, by_text);
    for (size_t i = 0; i < count; i++) {
        number_set_add(&ranks, outcomes[i].rank, outcomes[i].rank);
        if (i + 1 == count || by_text(&outcomes[i], &outcomes[i + 1]) != 0)
            remark_on_ranks(profile, outcomes[i].text, " on ", &ranks);
    }
}

void positions_annotate(struct positions *positions, struct profile *profile)
{
    size_t count = 0;
    if (positions->outcome_count == 0)
        return;
    note_outcomes(positions->outcomes, positions->outcome_count, profile);
    struct group *groups = positions_groups(positions, &count);
    for (size_t i = 0; i < count && i < GROUPS_NOTED; i++) {
        char *text = text_of("when last seen, %s had been%s in %s", groups[i].who,
                             groups[i].how_long, groups[i].path);
        for (size_t k = 0; k < groups[i].details.count; k++)
            append_text(&text, "; ", text_of("%s", groups[i].details.all[k]));
        remark(profile, text);
    }
    if (count > GROUPS_NOTED)
        remark(profile, text_of("when last seen, threads were in %zu other places too",
                                count - GROUPS_NOTED));
    groups_free(groups, count);
}
