/* Errors and allocation in the gptl command, where whatever goes wrong ends the process with a
 * message. The library never uses these. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

enum { STATUS_REGRESSION = 1, STATUS_TROUBLE = 2 };

/* These print a message on standard error, with users' text escaped. Only `caution` returns. */
void caution(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void fail_with(int status, const char *format, ...) PRINTF_LIKE(2, 3);

static inline void need_memory(bool has_it)
{
    if (!has_it)
        fail("out of memory");
}

/* Returns zeroed memory. */
void *allocate(size_t count, size_t size);
/* Makes room for one more element in an array that holds `count`. */
void *grow(void *array, size_t count, size_t size);
char *text_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* A list of texts from malloc. */
struct texts {
    char **all;
    size_t count;
};

/* Takes over a text from malloc. */
void add_text(struct texts *texts, char *text);
void texts_free(struct texts *texts);
/* Appends `more` to a text from malloc, which may be null, and frees `more`. */
void append_text(char **text, const char *separator, char *more);
