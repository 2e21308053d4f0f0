#include "io/json/outline.h"

#include <stdlib.h>
#include <string.h>

#include "io/json/keys.h"

#define MARK "\"" JSON_FORMAT "\""
#define BLANKS " \t\n"

enum { DEEPEST = 32, MOST_STARTS_TRIED = 64 };

static _Noreturn void fail_as_cut(const struct input *input)
{
    fail_at(input, input->end, "the profile stops here, unfinished: the file is cut short");
}

/* These return null at the end of the text. */
static const char *skip_string(const char *quote)
{
    for (const char *at = quote + 1; *(at += strcspn(at, "\"\\")); at += 2)
        if (*at == '"' || !at[1])
            return *at == '"' ? at + 1 : NULL;
    return NULL;
}

/* By its brackets alone. */
static const char *skip_value(const struct input *input, const char *at)
{
    if (*at != '"' && *at != '{' && *at != '[')
        return *at ? at + strcspn(at, ",]}" BLANKS) : NULL;
    for (int depth = 0; at && *at;) {
        if (*at == '"') {
            at = skip_string(at);
        } else {
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
            if (depth > DEEPEST)
                fail_at(input, at, "values are nested over %d deep, which is the limit", DEEPEST);
            at++;
        }
        if (depth == 0)
            return at;
    }
    return NULL;
}

static const char *take_value(const struct input *input, const char *at, struct spans *spans)
{
    at += strspn(at, BLANKS);
    const char *end = skip_value(input, at);
    if (!end)
        fail_as_cut(input);
    if (end == at)
        fail_at(input, at, "a value is missing here");
    spans->all = grow(spans->all, spans->count, sizeof *spans->all);
    spans->all[spans->count++] = (struct span){at, end};
    return end;
}

/* Returns what follows the mark, which must be one of the two. */
static const char *take_mark(const struct input *input, const char *at, const char *marks)
{
    at += strspn(at, BLANKS);
    if (!*at)
        fail_as_cut(input);
    if (!strchr(marks, *at))
        fail_at(input, at, "this is not JSON: '%c' should come here", *marks);
    return at + 1;
}

static const char *take_rows(const struct input *input, const char *at, struct spans *rows)
{
    at = take_mark(input, at, "[");
    if (at[strspn(at, BLANKS)] == ']')
        return take_mark(input, at, "]");
    do
        at = take_mark(input, take_value(input, at, rows), ",]");
    while (at[-1] == ',');
    return at;
}

static bool is_key(struct span span, const char *key)
{
    return (size_t)(span.end - span.start) == strlen(key) + 2 &&
           strncmp(span.start + 1, key, strlen(key)) == 0;
}

static const char *take_members(const struct input *input, struct json_outline *outline)
{
    const char *at = outline->start + 1;
    do {
        at = take_mark(input, take_value(input, take_mark(input, at, "\"") - 1, &outline->keys),
                       ":");
        const struct span key = outline->keys.all[outline->keys.count - 1];
        const char *value = at + strspn(at, BLANKS);
        struct spans *rows = is_key(key, "regions") ? &outline->regions
                             : is_key(key, "paths") ? &outline->paths
                                                    : NULL;
        if (rows && *value == '[') {
            at = take_rows(input, at, rows);
            outline->values.all =
                grow(outline->values.all, outline->values.count, sizeof(struct span));
            outline->values.all[outline->values.count++] = (struct span){value, at};
        } else {
            at = take_value(input, at, &outline->values);
        }
        at = take_mark(input, at, ",}");
    } while (at[-1] == ',');
    return at;
}

static bool is_closed_before(const char *brace, const char *mark)
{
    int depth = 0;
    for (const char *at = brace; at && at < mark; at = *at == '"' ? skip_string(at) : at + 1)
        if ((depth += (*at == '{') - (*at == '}')) == 0)
            return true;
    return false;
}

/* The brace that holds the mark, and begins a line: a job's log may have braces too. */
static const char *find_start(const struct input *input, const char *mark)
{
    int tried = 0;
    const char *first = input->bytes + strspn(input->bytes, BLANKS);
    for (const char *brace = mark;
         tried < MOST_STARTS_TRIED &&
         (brace = memrchr(input->bytes, '{', (size_t)(brace - input->bytes)));) {
        if (brace != first && brace[-1] != '\n')
            continue;
        if (!is_closed_before(brace, mark))
            return brace;
        tried++;
    }
    return *first == '{' ? first : NULL;
}

/* The value of the member "format", and no region of that name. */
static const char *find_mark(const struct input *input, const char *from)
{
    for (const char *key = from; (key = memmem(key, (size_t)(input->end - key), "\"format\"", 8));
         key++) {
        const char *value = key + 8 + strspn(key + 8, BLANKS ":");
        if (strncmp(value, MARK, strlen(MARK)) == 0)
            return value;
    }
    return NULL;
}

bool json_outline_find(const struct input *input, struct json_outline *outline)
{
    const char *mark = find_mark(input, input->bytes);
    *outline = (struct json_outline){.start = mark ? find_start(input, mark) : NULL};
    if (!outline->start)
        return false;
    const char *second = find_mark(input, take_members(input, outline));
    if (second)
        fail_at(input, second, "a second profile begins here; give each a file of its own");
    return true;
}

void json_outline_free(struct json_outline *outline)
{
    free(outline->keys.all);
    free(outline->values.all);
    free(outline->regions.all);
    free(outline->paths.all);
}

struct span json_outline_member(const struct json_outline *outline, const char *key)
{
    for (size_t i = 0; i < outline->keys.count; i++)
        if (is_key(outline->keys.all[i], key))
            return outline->values.all[i];
    return (struct span){NULL, NULL};
}
