/* A section is data that hangs on a whole run, on a region or on a call path, in snapshots and in
 * profiles alike. A module lists its sections in its description. The code here merges, packs and
 * frees them, and io/json stores them, without knowing what they hold. */
#pragma once

#include "profile/cursor.h"

struct fields;
struct json_object;
struct profile;
struct snapshot;

/* The holder is what a snapshot's data hangs on. For the whole run there is neither a region nor a
 * path. */
struct section_holder {
    const struct snapshot *snapshot;
    const struct snapshot_region *region;
    const struct snapshot_path *path;
    struct place where; /* The rank and the thread. */
};

/* Only the first three members are required. A function that returns a bool or a pointer returns
 * false or null when memory has run out. */
struct section {
    /* Sections are stored in the order of their names, whatever the order of the modules. */
    const char *name;
    /* Returns new data that holds both. `ours` may be null. The result must not depend on the order
     * or the grouping of merges. */
    void *(*merge)(const void *ours, const void *theirs);
    /* Packs or unpacks. Unpacking finds *data null, and may leave it set even if it fails. */
    void (*walk)(struct cursor *cursor, void **data);

    /* These add members to the JSON object of the profile or of a row, and read them back
     * (io/json/values.h, io/json/document.h). Reading leaves *data null if they are absent. */
    void (*write)(struct json_object object, const void *data);
    bool (*read)(struct fields object, void **data);
    /* Data that is one block from malloc needs none. */
    void (*release)(void *data);

    /* Makes a profile's data from a snapshot's, which may be null. The default is a copy. */
    bool (*from_snapshot)(const struct section_holder *holder, const void *own, void **data);
    /* Prepares the snapshot of a process's earlier runs for the addition of a later one. */
    bool (*before_append)(struct snapshot *earlier, const struct snapshot *later);
    /* Trims the whole run's data, once a merge has settled the rows. */
    void (*after_merge)(void *data, const struct profile *profile);
    /* Returns a copy of a row's data without its children's part. A section that has this follows
     * the rows that `gptl report --exclude` folds into their callers, or joins. */
    void *(*own_part)(const void *data);

    /* A row's data includes that of its children, even of those on other threads (graft.h). */
    bool is_inclusive;
};

/* A list holds the sections of one holder, sorted by name. A holder without any has a null
 * pointer. */
struct section_list {
    const struct section *section;
    void *data;
    struct section_list *next;
};

/* Steps through all the sections of this build, from null to null. */
const struct section *stint_section_after(const struct section *section);

/* Returns null if the list lacks the section. */
void *stint_section_data(const struct section_list *list, const struct section *section);

/* These return false when memory has run out. Null data changes nothing.
 * The first takes the data over in any case, in place of what the list had. */
bool stint_section_set(struct section_list **list, const struct section *section, void *data);
/* The others merge a copy with what the list has. */
bool stint_section_add(struct section_list **list, const struct section *section, const void *data);
bool stint_sections_add(struct section_list **list, const struct section_list *more);

/* Removes the sections for which the test is true. */
void stint_sections_remove(struct section_list **list, bool (*test)(const struct section *section));
void stint_sections_walk(struct cursor *cursor, struct section_list **list);
void stint_sections_free(struct section_list *list);
