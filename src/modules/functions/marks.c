/* Makes the mark after '@' that tells a function from others of its name. A mark holds no line, no
 * address and no folder that all of them share, so an edit or another checkout does not change
 * it. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "modules/functions/naming.h"

static size_t parts_in(const char *path)
{
    size_t parts = 1;
    for (; *path; path++)
        parts += *path == '/';
    return parts;
}

static const char *last_parts(const char *path, size_t count)
{
    for (size_t parts = parts_in(path); parts > count; parts--)
        path = strchr(path, '/') + 1;
    return path;
}

/* Returns how many parts at the end of our path are needed to tell it from theirs. The paths must
 * differ. */
static size_t parts_to_tell(const char *ours, const char *theirs)
{
    /* A relative path begins where the compiler ran, and its folders set it apart. */
    if (*ours == '/' && *theirs != '/' && strchr(theirs, '/'))
        return 1;
    const char *own = ours;
    for (size_t i = 0; ours[i] && ours[i] == theirs[i]; i++)
        own = ours[i] == '/' ? ours + i + 1 : own;
    size_t count = 1;
    while (count < parts_in(own) && strcmp(last_parts(ours, count), last_parts(theirs, count)) == 0)
        count++;
    return count;
}

static void need_parts(struct mark *mark, size_t count)
{
    mark->path_parts = count > mark->path_parts ? count : mark->path_parts;
}

static void need_number(struct mark *mark, const struct origin *ours, const struct origin *theirs)
{
    mark->number = (mark->number ? mark->number : 1) + (theirs->position < ours->position);
}

void stint_mark_against(struct mark *mark, const struct origin *ours, const struct origin *theirs)
{
    const bool is_elsewhere = strcmp(ours->library, theirs->library) != 0;
    if (!ours->file) {
        mark->has_library = true;
        if (!is_elsewhere && !theirs->file)
            need_number(mark, ours, theirs);
        return;
    }
    if (!theirs->file) {
        mark->has_library |= is_elsewhere;
        need_parts(mark, !is_elsewhere);
        return;
    }
    const char *base = stint_base_name(ours->file);
    /* An inline function has a copy wherever it is used. */
    if (ours->position == theirs->position && strstr(base, ".h") &&
        strcmp(base, stint_base_name(theirs->file)) == 0)
        return;
    if (strcmp(ours->file, theirs->file) != 0) {
        need_parts(mark, parts_to_tell(ours->file, theirs->file));
    } else if (ours->position == theirs->position) {
        mark->has_library |= is_elsewhere;
    } else {
        need_parts(mark, 1);
        need_number(mark, ours, theirs);
    }
}

char *stint_marked_name(const char *name, const struct mark *mark, const struct origin *origin)
{
    char number[24] = "";
    char *text = NULL;
    if (mark->number)
        snprintf(number, sizeof number, "#%zu", mark->number);
    const int length = asprintf(
        &text, "%s%s%s%s%s%s", name, stint_is_marked(mark) ? "@" : "",
        mark->has_library ? origin->library : "", mark->has_library && mark->path_parts ? ":" : "",
        mark->path_parts ? last_parts(origin->file, mark->path_parts) : "", number);
    return length < 0 ? NULL : text;
}
