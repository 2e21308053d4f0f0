/* Implements the command's error messages, and the allocations that cannot fail. */
#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/arrays.h"
#include "base/text.h"

static PRINTF_LIKE(1, 0) void complain(const char *format, va_list arguments)
{
    /* Threads may fail at the same time, so a failure never releases this lock. */
    flockfile(stderr);
    char text[8192];
    vsnprintf(text, sizeof text, format, arguments);
    fputs("gptl: ", stderr);
    stint_put_text(stderr, text);
    fputc('\n', stderr);
}

void caution(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    funlockfile(stderr);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    exit(STATUS_TROUBLE);
}

void fail_with(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    exit(status);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    need_memory(memory != NULL);
    return memory;
}

void *grow(void *array, size_t count, size_t size)
{
    void *grown = stint_with_room(array, count, size);
    need_memory(grown != NULL);
    return grown;
}

char *text_of(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    need_memory(length >= 0);
    return text;
}

void add_text(struct texts *texts, char *text)
{
    texts->all = grow(texts->all, texts->count, sizeof *texts->all);
    texts->all[texts->count++] = text;
}

void texts_free(struct texts *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        free(texts->all[i]);
    free(texts->all);
    *texts = (struct texts){NULL, 0};
}

void append_text(char **text, const char *separator, char *more)
{
    char *longer = text_of("%s%s%s", *text ? *text : "", *text ? separator : "", more);
    free(*text);
    free(more);
    *text = longer;
}
