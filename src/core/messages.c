#include "core/messages.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/layout.h"
#include "core/locks.h"
#include "core/text.h"
#include "core/world.h"

enum { PRINTED_AT_MOST = 10, MESSAGE_BYTES = 2 * MAX_NAME_BYTES + 512, ABORT_STATUS = 255 };

static int error_count, warning_count;
static int ordinary_error_count;
static bool limit_was_met[LIMIT_COUNT];
static bool aborts, only_rank0_prints;

/* Returns the new value. */
static int count_up(int *counter)
{
    if (LOAD(*counter) >= INT_MAX / 2)
        return INT_MAX / 2;
    return __atomic_add_fetch(counter, 1, __ATOMIC_RELAXED);
}

static PRINTF_LIKE(3, 0) void print(const char *kind, bool is_last, const char *format,
                                    va_list arguments)
{
    /* Static, since threads may have small stacks. */
    static char raw[MESSAGE_BYTES];
    static char shown[4 * MESSAGE_BYTES];
    const int saved_errno = errno;

    if (!LOAD(only_rank0_prints) || stint_world_rank() <= 0) {
        stint_lock(LOCK_MESSAGES);
        vsnprintf(raw, sizeof raw, format, arguments);
        size_t length = 0;
        for (const char *rest = raw; *rest;) {
            const struct glyph glyph = stint_next_glyph(&rest);
            memcpy(shown + length, glyph.bytes, glyph.length);
            length += glyph.length;
        }
        fprintf(stderr, "GPTL %s: %.*s%s\n", kind, (int)length, shown,
                is_last ? " (any more are only counted)" : "");
        stint_unlock(LOCK_MESSAGES);
    }
    errno = saved_errno;
}

static int fail(void)
{
    count_up(&error_count);
    /* Only once: an exit handler of the program may raise another error. */
    if (__atomic_exchange_n(&aborts, false, __ATOMIC_RELAXED))
        exit(ABORT_STATUS);
    return -1;
}

int stint_error(const char *format, ...)
{
    const int number = count_up(&ordinary_error_count);
    if (number <= PRINTED_AT_MOST || LOAD(aborts)) {
        va_list arguments;
        va_start(arguments, format);
        print("error", number == PRINTED_AT_MOST, format, arguments);
        va_end(arguments);
    }
    return fail();
}

int stint_limit_error(enum limit limit, const char *format, ...)
{
    if (!__atomic_exchange_n(&limit_was_met[limit], true, __ATOMIC_RELAXED)) {
        va_list arguments;
        va_start(arguments, format);
        print("error", true, format, arguments);
        va_end(arguments);
    }
    return fail();
}

int stint_output_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print("error", false, format, arguments);
    va_end(arguments);
    return fail();
}

void stint_warn(const char *format, ...)
{
    const int number = count_up(&warning_count);
    if (number <= PRINTED_AT_MOST) {
        va_list arguments;
        va_start(arguments, format);
        print("warning", number == PRINTED_AT_MOST, format, arguments);
        va_end(arguments);
    }
}

void stint_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print("note", false, format, arguments);
    va_end(arguments);
}

int stint_error_count(void)
{
    return LOAD(error_count);
}

int stint_warning_count(void)
{
    return LOAD(warning_count);
}

void stint_forget_errors(void)
{
    STORE(error_count, 0);
    STORE(ordinary_error_count, 0);
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        STORE(limit_was_met[limit], false);
}

void stint_set_message_policy(bool abort_on_error, bool only_rank0)
{
    STORE(aborts, abort_on_error);
    STORE(only_rank0_prints, only_rank0);
}
