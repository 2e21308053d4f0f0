/* This file finds a profile in a file, and parses it with YAJL. YAJL's own tree is not used, since
 * it does not say where a value lies. Its events fill the array of document.h instead. */
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "base/text.h"
#include "io/json/document.h"
#include "io/json/keys.h"

#define BLANKS " \t\n"

/* The limit on nesting does not count the profile itself, and its list of rows. */
enum { DEEPEST = 32, MOST_OPEN = DEEPEST + 2, MOST_STARTS_TRIED = 64 };

struct parser {
    struct json_document *document;
    yajl_handle yajl;
    const char *start;
    uint32_t key; /* The key of the next value. */
    int depth;
    struct open_container {
        size_t index, last_value;
    } open[MOST_OPEN];
};

/* Returns the end of the token that YAJL has just read. */
static const char *position(const struct parser *parser)
{
    return parser->start + yajl_get_bytes_consumed(parser->yajl);
}

static struct json_value *add_value(struct parser *parser, enum json_type type, size_t token_bytes)
{
    struct json_document *document = parser->document;
    document->values = grow(document->values, document->value_count, sizeof *document->values);
    const size_t index = document->value_count++;
    if (parser->depth > 0) {
        struct open_container *container = &parser->open[parser->depth - 1];
        if (container->last_value)
            document->values[container->last_value].next =
                (uint32_t)(index - container->last_value);
        container->last_value = index;
        document->values[container->index].length++;
    }
    document->values[index] = (struct json_value){
        .type = type,
        .start = (uint32_t)(position(parser) - token_bytes - document->input->bytes),
        .key = parser->key};
    return &document->values[index];
}

/* A string is shorter than its token, so all of them fit in the size of the file. */
static uint32_t add_string(struct parser *parser, const unsigned char *text, size_t length)
{
    struct json_document *document = parser->document;
    if (memchr(text, '\0', length))
        fail_at(document->input, position(parser) - 1, "a string cannot hold \\u0000");
    char *copy = document->strings + document->string_bytes;
    memcpy(copy, text, length);
    copy[length] = '\0';
    document->string_bytes += length + 1;
    return (uint32_t)(copy - document->strings);
}

/* YAJL calls these, and goes on while they return true. */

static int on_null(void *parser)
{
    add_value(parser, JSON_NULL, strlen("null"));
    return true;
}

static int on_boolean(void *parser, int is_true)
{
    add_value(parser, is_true ? JSON_TRUE : JSON_FALSE, strlen(is_true ? "true" : "false"));
    return true;
}

static int on_number(void *parser, const char *text, size_t length)
{
    (void)text;
    add_value(parser, JSON_NUMBER, length);
    return true;
}

static int on_string(void *parser, const unsigned char *text, size_t length)
{
    add_value(parser, JSON_STRING, length + 2)->text = add_string(parser, text, length);
    return true;
}

static int on_key(void *context, const unsigned char *text, size_t length)
{
    struct parser *parser = context;
    parser->key = add_string(parser, text, length);
    return true;
}

static int open_container(struct parser *parser, enum json_type type)
{
    if (parser->depth == MOST_OPEN)
        fail_at(parser->document->input, position(parser) - 1,
                "values are nested over %d deep, which is the limit", DEEPEST);
    add_value(parser, type, 1);
    parser->open[parser->depth++] = (struct open_container){parser->document->value_count - 1, 0};
    return true;
}

static int on_object(void *parser)
{
    return open_container(parser, JSON_OBJECT);
}

static int on_array(void *parser)
{
    return open_container(parser, JSON_ARRAY);
}

/* Parsing stops with the outermost object, since a job's log may follow it. */
static int on_end(void *context)
{
    struct parser *parser = context;
    return --parser->depth > 0;
}

/* Parses the object that begins at the brace into the document, and returns its end. */
static const char *parse_object(struct json_document *document, const char *brace)
{
    static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_map_key = on_key,
                                             .yajl_start_map = on_object,
                                             .yajl_start_array = on_array,
                                             .yajl_end_map = on_end,
                                             .yajl_end_array = on_end};
    const struct input *input = document->input;
    struct parser parser = {.document = document, .start = brace};
    parser.yajl = yajl_alloc(&callbacks, NULL, &parser);
    need_memory(parser.yajl != NULL);
    document->value_count = 0;
    document->string_bytes = 0;
    const yajl_status status =
        yajl_parse(parser.yajl, (const unsigned char *)brace, (size_t)(input->end - brace));
    if (status == yajl_status_ok)
        fail_at(input, input->end, "the profile stops here, unfinished: the file is cut short");
    const char *end = position(&parser);
    if (status == yajl_status_error) {
        const char *cause = (const char *)yajl_get_error(parser.yajl, false, NULL, 0);
        need_memory(cause != NULL);
        /* YAJL stops on either side of the token that it refuses. */
        const char *place = end - 1 + strspn(end - 1, BLANKS);
        fail_at(input, place, "this is not JSON: %.*s", (int)strcspn(cause, "\n"), cause);
    }
    yajl_free(parser.yajl);
    return end;
}

/* Finds the value of the member "format". A region of that name does not count. */
static const char *find_mark(const struct input *input, const char *from)
{
    static const char key[] = "\"format\"";
    static const char mark[] = "\"" JSON_FORMAT "\"";
    while ((from = memmem(from, (size_t)(input->end - from), key, strlen(key)))) {
        from += strlen(key);
        const char *value = from + strspn(from, BLANKS ":");
        if (stint_begins_with(value, mark))
            return value;
    }
    return NULL;
}

/* Finds the brace that opens the profile, since a job's log may have braces too. That brace begins
 * a line, and its object holds the mark. Returns the end of the profile, or null. */
static const char *parse_around(struct json_document *document, const char *mark)
{
    const char *bytes = document->input->bytes;
    const char *first = bytes + strspn(bytes, BLANKS);
    const char *brace = mark;
    int tried = 0;
    while (tried < MOST_STARTS_TRIED && (brace = memrchr(bytes, '{', (size_t)(brace - bytes)))) {
        if (brace != first && brace[-1] != '\n')
            continue;
        const char *end = parse_object(document, brace);
        if (end > mark)
            return end;
        tried++;
    }
    return *first == '{' ? parse_object(document, first) : NULL;
}

bool json_parse_profile(const struct input *input, struct json_document *document)
{
    const char *mark = find_mark(input, input->bytes);
    if (!mark)
        return false;
    *document = (struct json_document){
        .input = input, .fail_at = fail_at, .strings = malloc((size_t)(input->end - input->bytes))};
    need_memory(document->strings != NULL);
    const char *end = parse_around(document, mark);
    if (!end) {
        json_document_free(document);
        return false;
    }
    const char *second = find_mark(input, end);
    if (second)
        fail_at(input, second, "a second profile begins here; give each a file of its own");
    return true;
}

void json_document_free(struct json_document *document)
{
    free(document->values);
    free(document->strings);
}
