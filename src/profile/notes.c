/* This file keeps a profile's notes sorted, and merges and packs them as a section. */
#include "profile/notes.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { MOST_MISTAKES = 64 };

static int compare(const struct note *a, const struct note *b)
{
    if (a->kind != b->kind)
        return stint_order_of(a->kind, b->kind);
    if (a->kind == NOTE_HOST)
        return stint_order_of(a->rank, b->rank);
    return strcmp(a->key, b->key);
}

/* Returns where the note is, or would go. */
static uint32_t position_of(struct notes notes, const struct note *wanted)
{
    uint32_t low = 0;
    uint32_t high = notes.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (compare(&notes.all[middle], wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct note *find(struct notes notes, struct note wanted)
{
    const uint32_t position = position_of(notes, &wanted);
    const bool exists = position < notes.count && compare(&notes.all[position], &wanted) == 0;
    return exists ? &notes.all[position] : NULL;
}

/* Gives the note its own copy of its texts. */
static bool copy_texts(struct note *note)
{
    const size_t key_size = strlen(note->key) + 1;
    const size_t value_size = strlen(note->value) + 1;
    char *block = malloc(key_size + value_size);
    if (!block)
        return false;
    note->value = memcpy(block + key_size, note->value, value_size);
    note->key = memcpy(block, note->key, key_size);
    return true;
}

static bool insert(struct notes *notes, struct note note)
{
    /* The array doubles whenever the count reaches a power of two. */
    if ((notes->count & (notes->count - 1)) == 0) {
        struct note *all = reallocarray(notes->all, 2 * (size_t)notes->count + 1, sizeof *all);
        if (!all)
            return false;
        notes->all = all;
    }
    if (!copy_texts(&note))
        return false;
    const uint32_t position = position_of(*notes, &note);
    memmove(&notes->all[position + 1], &notes->all[position],
            (notes->count - position) * sizeof note);
    notes->all[position] = note;
    notes->count++;
    return true;
}

static bool add(struct notes *notes, struct note note)
{
    struct note *held = find(*notes, note);
    if (!held)
        return insert(notes, note);
    held->count = stint_saturating_sum(held->count, note.count);
    if (held->rank < note.rank)
        return true;
    if (!copy_texts(&note))
        return false;
    const struct note old = *held;
    *held = note;
    held->count = old.count;
    free((char *)old.key);
    return true;
}

static bool add_to_profile(struct profile *profile, struct note note)
{
    struct notes *notes = stint_section_data(profile->sections, &stint_notes_section);
    if (notes)
        return add(notes, note);
    return stint_section_add(&profile->sections, &stint_notes_section, &(struct notes){&note, 1});
}

bool stint_notes_count(struct profile *profile, uint32_t rank, const char *text, uint64_t count)
{
    return add_to_profile(profile, (struct note){NOTE_MISTAKE, rank, text, "", count, false});
}

bool stint_notes_set(struct profile *profile, enum note_kind kind, uint32_t rank, const char *key,
                     const char *value)
{
    return add_to_profile(profile, (struct note){kind, rank, key, value, 0, false});
}

bool stint_notes_set_date(struct profile *profile, time_t began)
{
    struct tm parts = {0};
    char date[32] = "";
    gmtime_r(&began, &parts);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return stint_notes_set(profile, NOTE_RUN, profile->lowest_rank, "date", date);
}

struct notes stint_notes_of(const struct profile *profile)
{
    const struct notes *notes = stint_section_data(profile->sections, &stint_notes_section);
    return notes ? *notes : (struct notes){NULL, 0};
}

const char *stint_notes_get(const struct profile *profile, enum note_kind kind, const char *key)
{
    const struct note *note =
        find(stint_notes_of(profile), (struct note){.kind = kind, .key = key});
    return note ? note->value : NULL;
}

static struct note *find_host(struct notes notes, uint32_t rank)
{
    return find(notes, (struct note){.kind = NOTE_HOST, .rank = rank, .key = ""});
}

const char *stint_notes_host(const struct profile *profile, uint32_t rank)
{
    const struct note *note = find_host(stint_notes_of(profile), rank);
    return note ? note->value : NULL;
}

static void remove_dropped(struct notes *notes)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < notes->count; i++) {
        if (notes->all[i].is_dropped)
            free((char *)notes->all[i].key);
        else
            notes->all[kept++] = notes->all[i];
    }
    notes->count = kept;
}

void stint_notes_remove(struct profile *profile, enum note_kind kind, const char *prefix)
{
    struct notes *notes = stint_section_data(profile->sections, &stint_notes_section);
    if (!notes)
        return;
    for (uint32_t i = 0; i < notes->count; i++) {
        struct note *note = &notes->all[i];
        note->is_dropped = note->kind == kind && stint_begins_with(note->key, prefix);
    }
    remove_dropped(notes);
}

static void keep_host(struct notes notes, uint32_t rank)
{
    struct note *note = find_host(notes, rank);
    if (note)
        note->is_dropped = false;
}

static void keep_hosts_of_extremes(struct notes notes, const struct rows *rows)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct merged_stats *stats = &rows->rows[i].stats;
        for (int kind = 0; stats->ranks && kind < EXTREME_KINDS; kind++)
            keep_host(notes, stats->extreme[kind].rank);
    }
}

/* Drops most hosts and mistakes, which would make the profile grow with the number of ranks. The
 * mistakes that are kept come first in order, so they are the same however the ranks are
 * grouped. */
static void trim(void *data, const struct profile *profile)
{
    struct notes *notes = data;
    uint32_t mistakes = 0;
    for (uint32_t i = 0; i < notes->count; i++) {
        struct note *note = &notes->all[i];
        mistakes += note->kind == NOTE_MISTAKE;
        note->is_dropped =
            note->kind == NOTE_HOST || (note->kind == NOTE_MISTAKE && mistakes > MOST_MISTAKES);
    }
    keep_host(*notes, profile->lowest_rank);
    keep_hosts_of_extremes(*notes, &profile->regions);
    keep_hosts_of_extremes(*notes, &profile->paths);
    remove_dropped(notes);
}

static void release(void *data)
{
    struct notes *notes = data;
    for (uint32_t i = 0; i < notes->count; i++)
        free((char *)notes->all[i].key);
    free(notes->all);
    free(notes);
}

static bool add_all(struct notes *sum, const struct notes *more)
{
    for (uint32_t i = 0; more && i < more->count; i++)
        if (!add(sum, more->all[i]))
            return false;
    return true;
}

static void *merge(const void *ours, const void *theirs)
{
    struct notes *sum = calloc(1, sizeof *sum);
    if (sum && !(add_all(sum, ours) && add_all(sum, theirs))) {
        release(sum);
        return NULL;
    }
    return sum;
}

static void walk(struct cursor *cursor, void **data)
{
    struct notes *notes = stint_walk_block(cursor, data, sizeof *notes);
    if (!notes)
        return;
    const uint32_t count = stint_walk_below(cursor, notes->count, stint_count_bound(cursor));
    for (uint32_t i = 0; i < count && !cursor->has_failed; i++) {
        struct note note =
            cursor->is_reading ? (struct note){.key = "", .value = ""} : notes->all[i];
        note.kind = (enum note_kind)stint_walk_below(cursor, note.kind, NOTE_HOST + 1);
        WALK(cursor, note.rank);
        note.key = stint_walk_text(cursor, note.key);
        note.value = stint_walk_text(cursor, note.value);
        WALK(cursor, note.count);
        if (cursor->is_reading && !add(notes, note))
            cursor->has_failed = true;
    }
}

/* The format spreads the notes over a profile's heading, so io/json reads and writes them. */
const struct section stint_notes_section = {
    .name = "notes", .merge = merge, .walk = walk, .release = release, .after_merge = trim};
