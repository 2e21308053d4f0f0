/* This file shortens C++ names, and keeps apart those that would become the same. */
#include "profile/profile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format/demangle.h"

enum { LONGEST_WITH_PARAMETERS = 60 };

struct entry {
    struct row *region;
    const char *whole;
    const char *start; /* What follows the return type. */
    char *brief;       /* Null for a name that stays as it is. */
};

static const char *brief_of(const struct entry *entry)
{
    return entry->brief ? entry->brief : entry->whole;
}

static int by_brief_name(const void *a, const void *b)
{
    const struct entry *first = a;
    const struct entry *second = b;
    int order = strcmp(brief_of(first), brief_of(second));
    if (order == 0)
        order = strcmp(first->start, second->start);
    return order ? order : strcmp(first->whole, second->whole);
}

static bool set_name(struct profile *shown, struct row *region, const char *name,
                     const char *source)
{
    if (!stint_profile_reserve(shown,
                               (struct room){.text_bytes = strlen(name) + strlen(source) + 2}))
        return false;
    region->name = stint_profile_add_text(shown, name, strlen(name));
    stint_profile_add_text(shown, source, strlen(source));
    return true;
}

/* Functions that share a brief name keep their parameters if those are short, or get a number. */
static bool name_group(struct profile *shown, const struct entry *group, size_t count)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const struct entry *entry = &group[i];
        char numbered[sizeof(struct name_parts)];
        if (!entry->brief)
            continue;
        snprintf(numbered, sizeof numbered, "%s #%zu", entry->brief, i + 1);
        const bool is_told_by_parameters = strlen(entry->start) <= LONGEST_WITH_PARAMETERS &&
                                           (i == 0 || strcmp(entry->start, entry[-1].start) != 0);
        const char *distinct = is_told_by_parameters ? entry->start : numbered;
        const bool has_source = stint_kind(entry->region->kind)->is_function;
        ok = set_name(shown, entry->region, count == 1 ? entry->brief : distinct,
                      has_source ? strchr(entry->whole, '\0') + 1 : "");
    }
    return ok;
}

static bool list_entries(const struct profile *whole, struct profile *shown, struct entry *entries)
{
    for (uint32_t i = 0; i < whole->regions.count; i++) {
        struct row *region = &shown->regions.rows[i];
        *region = whole->regions.rows[i];
        const char *name = stint_profile_text(whole, region->name);
        entries[i] = (struct entry){region, name, name, NULL};
        if (!stint_kind(region->kind)->has_cxx_names)
            continue;
        const struct name_parts parts = stint_name_parts(name);
        entries[i].start = parts.start;
        if (parts.parameters && !(entries[i].brief = strdup(parts.brief)))
            return false;
    }
    return true;
}

bool stint_short_names_make(const struct profile *whole, struct profile *shown)
{
    const size_t count = whole->regions.count;
    struct entry *entries = calloc(count + 1, sizeof *entries);
    *shown = *whole;
    shown->regions.rows = calloc(count + 1, sizeof *shown->regions.rows);
    shown->text = malloc(whole->text_bytes + 1);
    bool ok = entries && shown->regions.rows && shown->text && list_entries(whole, shown, entries);
    if (ok && whole->text_bytes)
        memcpy(shown->text, whole->text, whole->text_bytes);
    if (ok)
        qsort(entries, count, sizeof *entries, by_brief_name);
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && strcmp(brief_of(&entries[first]), brief_of(&entries[end])) == 0)
            end++;
        ok = name_group(shown, entries + first, end - first);
    }
    for (size_t i = 0; entries && i < count; i++)
        free(entries[i].brief);
    free(entries);
    return ok;
}

void stint_short_names_release(struct profile *shown)
{
    free(shown->regions.rows);
    free(shown->text);
}
