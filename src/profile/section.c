/* This file keeps the lists of sections that snapshots, profiles and their rows hold. */
#include "profile/section.h"

#include <stdlib.h>
#include <string.h>

#include "base/description.h"
#include "profile/notes.h"

const struct section *stint_section_after(const struct section *section)
{
    if (!section)
        return &stint_notes_section;
    const struct section *previous = &stint_notes_section;
    for (const struct description *const *module = stint_descriptions; *module; module++) {
        for (const struct section *own = (*module)->sections; own && own->name; own++) {
            if (previous == section)
                return own;
            previous = own;
        }
    }
    return NULL;
}

void *stint_section_data(const struct section_list *list, const struct section *section)
{
    for (; list; list = list->next)
        if (list->section == section)
            return list->data;
    return NULL;
}

static void release(const struct section *section, void *data)
{
    if (section->release)
        section->release(data);
    else
        free(data);
}

bool stint_section_set(struct section_list **list, const struct section *section, void *data)
{
    if (!data)
        return true;
    while (*list && strcmp((*list)->section->name, section->name) < 0)
        list = &(*list)->next;
    if (*list && (*list)->section == section) {
        release(section, (*list)->data);
        (*list)->data = data;
        return true;
    }
    struct section_list *entry = malloc(sizeof *entry);
    if (!entry) {
        release(section, data);
        return false;
    }
    *entry = (struct section_list){section, data, *list};
    *list = entry;
    return true;
}

bool stint_section_add(struct section_list **list, const struct section *section, const void *data)
{
    if (!data)
        return true;
    void *sum = section->merge(stint_section_data(*list, section), data);
    return sum && stint_section_set(list, section, sum);
}

bool stint_sections_add(struct section_list **list, const struct section_list *more)
{
    for (; more; more = more->next)
        if (!stint_section_add(list, more->section, more->data))
            return false;
    return true;
}

void stint_sections_remove(struct section_list **list, bool (*test)(const struct section *section))
{
    while (*list) {
        struct section_list *entry = *list;
        if (!test(entry->section)) {
            list = &entry->next;
            continue;
        }
        *list = entry->next;
        entry->next = NULL;
        stint_sections_free(entry);
    }
}

void stint_sections_walk(struct cursor *cursor, struct section_list **list)
{
    if (!stint_walk_below(cursor, *list != NULL, 2))
        return;
    for (const struct section *section = stint_section_after(NULL); section && !cursor->has_failed;
         section = stint_section_after(section)) {
        void *data = stint_section_data(*list, section);
        stint_note_layout(cursor, section->name);
        if (!stint_walk_below(cursor, data != NULL, 2))
            continue;
        section->walk(cursor, &data);
        if (cursor->is_reading && !stint_section_set(list, section, data))
            cursor->has_failed = true;
    }
}

void stint_sections_free(struct section_list *list)
{
    while (list) {
        struct section_list *next = list->next;
        release(list->section, list->data);
        free(list);
        list = next;
    }
}
