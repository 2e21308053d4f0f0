/* The table of kinds: the core's own, and then those of each module. */
#include "format/kinds.h"

#include <string.h>

#include "base/description.h"
#include "base/text.h"

static const struct kind core_kinds[] = {
    [NAME_REGION] = {.word = "region", .hue = 28, .has_wall_time = true, .is_users_code = true},
    [NAME_IMPLICIT_ROOT] = {.word = "umbrella",
                            .hue = 45,
                            .has_wall_time = true,
                            .is_implicit_root = true},
    /* No profile has rows of this kind. */
    [NAME_ANCHOR] = {.word = "anchor"},
};

/* Returns the kind with that number, or null past the last kind. */
static const struct kind *find(kind_number number)
{
    if (number <= NAME_ANCHOR)
        return &core_kinds[number];
    kind_number next = NAME_ANCHOR + 1;
    for (const struct description *const *module = stint_descriptions; *module; module++)
        for (const struct kind *kind = (*module)->kinds; kind && kind->word; kind++)
            if (next++ == number)
                return kind;
    return NULL;
}

kind_number stint_kind_count(void)
{
    kind_number count = 0;
    while (find(count))
        count++;
    return count;
}

const struct kind *stint_kind(kind_number number)
{
    const struct kind *kind = find(number);
    return kind ? kind : &core_kinds[NAME_REGION];
}

kind_number stint_kind_from_word(const char *word)
{
    for (kind_number number = 0; word && find(number); number++)
        if (strcmp(find(number)->word, word) == 0)
            return number;
    return NAME_REGION;
}

kind_number stint_kind_from_prefix(const char *name)
{
    const struct kind *kind = NULL;
    for (kind_number number = 0; (kind = find(number)); number++)
        if (kind->name_prefix && stint_begins_with(name, kind->name_prefix))
            return number;
    return NAME_REGION;
}
