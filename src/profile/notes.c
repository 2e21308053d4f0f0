#include "profile/notes.h"

#include <string.h>

enum { MOST_MISTAKES = 64 };

static int compare(const struct profile *profile, const struct note *note, enum note_kind kind,
                   uint32_t rank, const char *key)
{
    if (note->kind != kind)
        return note->kind < kind ? -1 : 1;
    if (kind == NOTE_HOST)
        return (note->rank > rank) - (note->rank < rank);
    return strcmp(stint_profile_text(profile, note->key), key);
}

/* Sets *position to where the note is, or would go. */
static bool locate(const struct profile *profile, enum note_kind kind, uint32_t rank,
                   const char *key, uint32_t *position)
{
    uint32_t low = 0;
    uint32_t high = profile->note_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (compare(profile, &profile->notes[middle], kind, rank, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *position = low;
    return low < profile->note_count &&
           compare(profile, &profile->notes[low], kind, rank, key) == 0;
}

static void set_within_room(struct profile *profile, struct note new, const char *key,
                            const char *value)
{
    uint32_t position = 0;
    const bool exists = locate(profile, new.kind, new.rank, key, &position);
    struct note *note = &profile->notes[position];
    if (exists)
        note->count = stint_saturating_sum(note->count, new.count);
    if (exists && note->rank < new.rank)
        return;
    if (!exists) {
        memmove(note + 1, note, (profile->note_count++ - position) * sizeof *note);
        *note = new;
        note->key = stint_profile_add_text(profile, key, strlen(key));
    }
    note->rank = new.rank;
    note->value = stint_profile_add_text(profile, value, strlen(value));
}

static bool set(struct profile *profile, struct note new, const char *key, const char *value)
{
    const struct room room = {.notes = 1, .text_bytes = strlen(key) + strlen(value) + 2};
    if (!stint_profile_reserve(profile, room))
        return false;
    set_within_room(profile, new, key, value);
    return true;
}

bool stint_notes_count(struct profile *profile, uint32_t rank, const char *text, uint64_t count)
{
    return set(profile, (struct note){.kind = NOTE_MISTAKE, .rank = rank, .count = count}, text,
               "");
}

bool stint_notes_set(struct profile *profile, enum note_kind kind, uint32_t rank, const char *key,
                     const char *value)
{
    return set(profile, (struct note){.kind = kind, .rank = rank}, key, value);
}

bool stint_notes_set_date(struct profile *profile, time_t began)
{
    struct tm parts = {0};
    char date[32] = "";
    gmtime_r(&began, &parts);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return stint_notes_set(profile, NOTE_RUN, profile->lowest_rank, "date", date);
}

static const char *value_of(const struct profile *profile, enum note_kind kind, uint32_t rank,
                            const char *key)
{
    uint32_t position = 0;
    if (!locate(profile, kind, rank, key, &position))
        return NULL;
    return stint_profile_text(profile, profile->notes[position].value);
}

const char *stint_notes_get(const struct profile *profile, enum note_kind kind, const char *key)
{
    return value_of(profile, kind, 0, key);
}

const char *stint_notes_host(const struct profile *profile, uint32_t rank)
{
    return value_of(profile, NOTE_HOST, rank, "");
}

static void mark_host(const struct profile *profile, uint32_t rank, bool *marks)
{
    uint32_t position = 0;
    if (locate(profile, NOTE_HOST, rank, "", &position))
        marks[position] = true;
}

static void mark_hosts_of_extremes(const struct profile *profile, const struct rows *rows,
                                   bool *marks)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct stats *stats = &rows->rows[i].stats;
        for (int kind = 0; stats->ranks && kind < EXTREME_KINDS; kind++)
            mark_host(profile, stats->extreme[kind].rank, marks);
    }
}

void stint_notes_merge(struct profile *into, const struct profile *from, bool *marks)
{
    for (uint32_t i = 0; i < from->note_count; i++) {
        const struct note *note = &from->notes[i];
        set_within_room(into, *note, stint_profile_text(from, note->key),
                        stint_profile_text(from, note->value));
    }
    if (into->note_count == 0)
        return;

    /* Any other host would make the profile grow with the number of ranks. */
    mark_host(into, into->lowest_rank, marks);
    mark_hosts_of_extremes(into, &into->regions, marks);
    mark_hosts_of_extremes(into, &into->paths, marks);
    /* So would mistakes. The first in order are the same however ranks are grouped. */
    uint32_t kept = 0;
    uint32_t mistakes = 0;
    for (uint32_t i = 0; i < into->note_count; i++) {
        const enum note_kind kind = into->notes[i].kind;
        if (kind == NOTE_HOST ? marks[i] : kind != NOTE_MISTAKE || ++mistakes <= MOST_MISTAKES)
            into->notes[kept++] = into->notes[i];
    }
    into->note_count = kept;
}
