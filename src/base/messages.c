#include "base/messages.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/locks.h"
#include "base/mistakes.h"
#include "base/standard_error.h"
#include "base/text.h"
#include "base/world.h"
#include "base/write_guard.h"
#include "format/layout.h"

enum { WARNINGS_PRINTED = 10, MESSAGE_BYTES = 2 * MAX_NAME_BYTES + 512, ABORT_STATUS = 255 };

static int error_count, warning_count;

static bool limit_was_met[LIMIT_COUNT];
static bool aborts, only_rank0_prints;

/* Returns the new value. */
static int count_up(int *counter)
{
    if (LOAD(*counter) >= INT_MAX / 2)
        return INT_MAX / 2;
    return __atomic_add_fetch(counter, 1, __ATOMIC_RELAXED);
}

/* Static, since threads may have small stacks. Under LOCK_MESSAGES. */
static char raw[MESSAGE_BYTES];

static void show(const char *kind, bool is_last)
{
    static char shown[4 * MESSAGE_BYTES];
    size_t length = 0;
    for (const char *rest = raw; *rest;) {
        const struct glyph glyph = stint_next_glyph(&rest);
        memcpy(shown + length, glyph.bytes, glyph.length);
        length += glyph.length;
    }
    struct write_guard write_guard;
    stint_write_guard_raise(&write_guard);
    fprintf(stderr, "GPTL %s: %.*s%s\n", kind, (int)length, shown,
            is_last ? " (any more are only counted)" : "");
    stint_write_guard_lower(&write_guard);
}

static bool may_print(void)
{
    return (!LOAD(only_rank0_prints) || stint_world_rank() <= 0) && stint_has_first_stderr();
}

static PRINTF_LIKE(3, 0) void print(const char *kind, bool is_last, const char *format,
                                    va_list arguments)
{
    const int saved_errno = errno;
    if (may_print()) {
        stint_lock(LOCK_MESSAGES);
        vsnprintf(raw, sizeof raw, format, arguments);
        show(kind, is_last);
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
    const int saved_errno = errno;
    const bool is_heard = may_print();
    va_list arguments;
    va_start(arguments, format);
    stint_lock(LOCK_MESSAGES);
    vsnprintf(raw, sizeof raw, format, arguments);
    const enum verdict verdict = stint_mistake_count(format, raw);
    if (is_heard && (verdict != VERDICT_COUNT_ONLY || LOAD(aborts)))
        show("error", verdict == VERDICT_PRINT_LAST);
    stint_unlock(LOCK_MESSAGES);
    va_end(arguments);
    errno = saved_errno;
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
    if (number <= WARNINGS_PRINTED) {
        va_list arguments;
        va_start(arguments, format);
        print("warning", number == WARNINGS_PRINTED, format, arguments);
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

    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        STORE(limit_was_met[limit], false);
}

void stint_set_message_policy(bool abort_on_error, bool only_rank0)
{
    STORE(aborts, abort_on_error);
    STORE(only_rank0_prints, only_rank0);
}

bool stint_only_rank0_prints(void)
{
    return LOAD(only_rank0_prints);
}
