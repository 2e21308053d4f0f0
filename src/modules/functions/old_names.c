/* Strips the old marks from a profile's function names, and makes new ones by today's rules. */
#include "modules/functions/old_names.h"

#include <stdlib.h>
#include <string.h>

#include "base/failure.h"
#include "modules/functions/naming.h"

struct function {
    struct row *region;
    char *name, *source; /* The name lacks its mark, and the source its line. */
    struct origin origin;
    bool has_old_mark;
};

/* Returns the colon before the number that a text ends with, or null if there is none. */
static const char *line_in(const char *text)
{
    const char *colon = strrchr(text, ':');
    return colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")] ? colon : NULL;
}

static struct function function_of(const struct profile *profile, struct row *region)
{
    const char *name = stint_profile_text(profile, region->name);
    const char *source = stint_row_source(profile, region);
    const char *mark = strchrnul(name, '@');
    const char *offset = strstr(mark, "+0x");
    const char *line = line_in(source);
    struct function function = {
        region, text_of("%.*s", (int)(mark - name), name),
        text_of("%.*s", line ? (int)(line - source) : (int)strlen(source), source),
        .has_old_mark = offset || line_in(mark)};
    function.origin =
        line ? (struct origin){"", function.source, strtoull(line + 1, NULL, 10)}
             : (struct origin){function.source, NULL, offset ? strtoull(offset + 1, NULL, 16) : 0};
    return function;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct function *)a)->name, ((const struct function *)b)->name);
}

static bool is_taken(const struct profile *profile, const char *name)
{
    for (uint32_t i = 0; i < profile->regions.count; i++)
        if (strcmp(stint_profile_text(profile, profile->regions.rows[i].name), name) == 0)
            return true;
    return false;
}

static void rename_among(struct profile *profile, const struct function *ours,
                         const struct function *first, const struct function *end)
{
    struct mark mark = {false, 0, 0};
    for (const struct function *theirs = first; theirs < end; theirs++)
        if (theirs != ours)
            stint_mark_against(&mark, &ours->origin, &theirs->origin);
    char *name = !stint_is_marked(&mark) && is_taken(profile, ours->name)
                     ? text_of("%s()", ours->name)
                     : stint_marked_name(ours->name, &mark, &ours->origin);
    char *source = text_of("%s", stint_row_source(profile, ours->region));
    need_memory(name &&
                stint_profile_reserve(
                    profile, (struct room){.text_bytes = strlen(name) + strlen(source) + 2}));
    if (!is_taken(profile, name)) {
        ours->region->name = stint_profile_add_text(profile, name, strlen(name));
        stint_profile_add_text(profile, source, strlen(source));
    }
    free(name);
    free(source);
}

void update_old_names(struct profile *profile)
{
    struct function *all = allocate(profile->regions.count, sizeof *all);
    struct function *end = all;
    for (uint32_t i = 0; i < profile->regions.count; i++)
        if (stint_kind(profile->regions.rows[i].kind)->is_function)
            *end++ = function_of(profile, &profile->regions.rows[i]);
    qsort(all, (size_t)(end - all), sizeof *all, by_name);
    for (struct function *first = all, *next = all; first < end; first = next) {
        while (next < end && by_name(first, next) == 0)
            next++;
        for (const struct function *function = first; function < next; function++)
            if (function->has_old_mark)
                rename_among(profile, function, first, next);
    }
    for (struct function *function = all; function < end; function++) {
        free(function->name);
        free(function->source);
    }
    free(all);
}
