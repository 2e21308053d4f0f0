#include "io/json/span.h"

#include <stdlib.h>

#include "io/json/plain.h"

enum { BLOCK_BYTES = 1 << 16 };

/* Jansson's memory comes from here, and is all taken back at once. */
static __thread struct block {
    struct block *older;
    size_t size, used;
    max_align_t bytes[];
} * newest;

static void *take_memory(size_t bytes)
{
    bytes = (bytes + sizeof(max_align_t) - 1) / sizeof(max_align_t) * sizeof(max_align_t);
    if (!newest || newest->size - newest->used < bytes) {
        const size_t size = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        struct block *block = malloc(sizeof *block + size);
        need_memory(block != NULL);
        *block = (struct block){newest, size, 0};
        newest = block;
    }
    newest->used += bytes;
    return (char *)newest->bytes + newest->used - bytes;
}

static void keep_memory(void *memory)
{
    (void)memory;
}

static void release_blocks(bool keeps_oldest)
{
    while (newest && (newest->older || !keeps_oldest)) {
        struct block *older = newest->older;
        free(newest);
        newest = older;
    }
    if (newest)
        newest->used = 0;
}

void json_span_release(void)
{
    release_blocks(false);
}

__attribute__((constructor)) static void use_blocks(void)
{
    json_set_alloc_funcs(take_memory, keep_memory);
}

json_t *json_span_parse(const struct input *input, struct span span)
{
    json_error_t error;
    release_blocks(true);
    const size_t length = (size_t)(span.end - span.start);
    json_t *value = json_plain_parse(span.start, span.end);
    value = value ? value : json_loadb(span.start, length, JSON_DECODE_ANY, &error);
    if (!value)
        fail_at(input,
                span.start + (error.position > 0 && (size_t)error.position <= length
                                  ? error.position - 1
                                  : 0),
                "this is not JSON: %s", error.text);
    return value;
}
