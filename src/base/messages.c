/* Counts, lists and prints diagnostics, with limits so that a repeated one cannot flood standard
 * error. */
#include "base/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/locks.h"
#include "base/system.h"
#include "base/text.h"
#include "base/world.h"

enum {
    MESSAGE_BYTES = 2 * 4096 + 512, /* A message may hold two of the longest names. */
    ABORT_STATUS = 255,
    WARNINGS_PRINTED = 10,
    LISTED_WARNING_BYTES = 768,
    LISTED_ERROR_BYTES = 320,
    /* An error in a hot loop must neither flood standard error nor hide the others. */
    ERRORS_LISTED = 32,
    MAX_FORMATS = 64,
    LISTED_OF_A_FORMAT = 8,
    PRINTED_OF_A_FORMAT = 10,
    PRINTED_OF_A_TEXT = 3
};

/* LOCK_MESSAGES protects these two tables. */
static struct list {
    struct entry {
        char text[LISTED_WARNING_BYTES];
        uint64_t count;
    } entries[MAX_DIAGNOSTICS];
    size_t count;
} lists[SEVERITY_COUNT];

static struct format_use {
    const char *format;
    unsigned printed, listed;
} formats[MAX_FORMATS];

static int error_count, warning_count;

static bool limit_was_met[LIMIT_COUNT];
static bool aborts, only_rank0_prints;

/* Adds one to a counter, which stops well short of overflow, and returns the new value. */
static int count_up(int *counter)
{
    if (LOAD(*counter) >= INT_MAX / 2)
        return INT_MAX / 2;
    return __atomic_add_fetch(counter, 1, __ATOMIC_RELAXED);
}

/* The buffer is static, since threads may have small stacks. LOCK_MESSAGES protects it. */
static char raw[MESSAGE_BYTES];

static void show(enum severity severity, bool is_last)
{
    static const char *const words[SEVERITY_COUNT] = {"note", "warning", "error"};
    static char shown[4 * MESSAGE_BYTES];
    size_t length = 0;
    for (const char *rest = raw; *rest;) {
        const struct glyph glyph = stint_next_glyph(&rest);
        memcpy(shown + length, glyph.bytes, glyph.length);
        length += glyph.length;
    }
    struct write_guard write_guard;
    stint_write_guard_raise(&write_guard);
    fprintf(stderr, "GPTL %s: %.*s%s\n", words[severity], (int)length, shown,
            is_last ? " (any more are only counted)" : "");
    stint_write_guard_lower(&write_guard);
}

static bool may_print(void)
{
    return (!LOAD(only_rank0_prints) || stint_world_rank() <= 0) && stint_has_first_stderr();
}

static PRINTF_LIKE(3, 0) void print(enum severity severity, bool is_last, const char *format,
                                    va_list arguments)
{
    const int saved_errno = errno;
    if (may_print()) {
        stint_lock(LOCK_MESSAGES);
        vsnprintf(raw, sizeof raw, format, arguments);
        show(severity, is_last);
        stint_unlock(LOCK_MESSAGES);
    }
    errno = saved_errno;
}

static int fail(void)
{
    count_up(&error_count);
    /* The process exits only once, since an exit handler of the program may raise another error. */
    if (__atomic_exchange_n(&aborts, false, __ATOMIC_RELAXED))
        exit(ABORT_STATUS);
    return -1;
}

/* Finds or adds the entry for a text, comparing only as much as fits in `bytes`. Returns null for a
 * new text that may not be added. */
static struct entry *entry_for(struct list *list, const char *text, size_t bytes, bool may_add)
{
    for (size_t i = 0; i < list->count; i++)
        if (strncmp(list->entries[i].text, text, bytes - 1) == 0)
            return &list->entries[i];
    if (!may_add || list->count == MAX_DIAGNOSTICS)
        return NULL;
    struct entry *entry = &list->entries[list->count++];
    snprintf(entry->text, sizeof entry->text, "%.*s", (int)bytes - 1, text);
    entry->count = 0;
    return entry;
}

/* Any formats beyond the table share its last place. */
static struct format_use *use_of(const char *format)
{
    struct format_use *use = formats;
    while (use->format && use->format != format && use + 1 < formats + MAX_FORMATS)
        use++;
    use->format = format;
    return use;
}

/* Lists the error in `raw`. Returns how often it has been made, or 1 if it finds no place. */
static uint64_t list_error(struct format_use *use)
{
    struct list *errors = &lists[SEVERITY_ERROR];
    const bool may_add = errors->count < ERRORS_LISTED && use->listed < LISTED_OF_A_FORMAT;
    struct entry *entry = entry_for(errors, raw, LISTED_ERROR_BYTES, may_add);
    if (entry && entry->count == 0)
        use->listed++;
    return entry ? ++entry->count : 1;
}

int stint_error(const char *format, ...)
{
    const int saved_errno = errno;
    const bool is_heard = may_print();
    va_list arguments;
    va_start(arguments, format);
    stint_lock(LOCK_MESSAGES);
    vsnprintf(raw, sizeof raw, format, arguments);
    struct format_use *use = use_of(format);
    const uint64_t times = list_error(use);
    const bool is_due = times <= PRINTED_OF_A_TEXT && use->printed < PRINTED_OF_A_FORMAT;
    if (is_due)
        use->printed++;
    const bool is_last = times == PRINTED_OF_A_TEXT || use->printed == PRINTED_OF_A_FORMAT;
    if (is_heard && (is_due || LOAD(aborts)))
        show(SEVERITY_ERROR, is_due && is_last);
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
        print(SEVERITY_ERROR, true, format, arguments);
        va_end(arguments);
    }
    return fail();
}

int stint_output_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(SEVERITY_ERROR, false, format, arguments);
    va_end(arguments);
    return fail();
}

void stint_warn(const char *format, ...)
{
    const int number = count_up(&warning_count);
    if (number <= WARNINGS_PRINTED) {
        va_list arguments;
        va_start(arguments, format);
        print(SEVERITY_WARNING, number == WARNINGS_PRINTED, format, arguments);
        va_end(arguments);
    }
}

void stint_remark(const char *format, ...)
{
    char text[LISTED_WARNING_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    stint_lock(LOCK_MESSAGES);
    struct list *warnings = &lists[SEVERITY_WARNING];
    const size_t known = warnings->count;
    struct entry *entry = entry_for(warnings, text, sizeof text, true);
    const bool is_new = !entry || warnings->count > known;
    if (entry)
        entry->count++;
    stint_unlock(LOCK_MESSAGES);
    if (is_new)
        stint_warn("%s", text);
}

void stint_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(SEVERITY_NOTE, false, format, arguments);
    va_end(arguments);
}

struct diagnostics stint_diagnostics(enum severity severity)
{
    const struct list *list = &lists[severity];
    struct diagnostics listed = {.count = 0};
    stint_lock(LOCK_MESSAGES);
    for (const struct entry *entry = list->entries; entry < list->entries + list->count; entry++)
        if (entry->count > 0)
            listed.all[listed.count++] = (struct diagnostic){entry->text, entry->count};
    stint_unlock(LOCK_MESSAGES);
    return listed;
}

void stint_diagnostics_forget(void)
{
    stint_lock(LOCK_MESSAGES);
    /* The warnings' texts stay, so that a later run does not print them again. */
    for (size_t i = 0; i < lists[SEVERITY_WARNING].count; i++)
        lists[SEVERITY_WARNING].entries[i].count = 0;
    lists[SEVERITY_ERROR].count = 0;
    memset(formats, 0, sizeof formats);
    stint_unlock(LOCK_MESSAGES);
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

static struct stat first;
static bool is_known, was_open;

void stint_adopt_stderr(void)
{
    const int saved_errno = errno;
    /* A descriptor that exec would close cannot have come through exec. */
    was_open = fcntl(STDERR_FILENO, F_GETFD) == 0 && fstat(STDERR_FILENO, &first) == 0;
    is_known = true;
    errno = saved_errno;
}

/* Another constructor may need the answer before this one has run. */
__attribute__((constructor(101))) static void adopt_once(void)
{
    if (!is_known)
        stint_adopt_stderr();
}

bool stint_has_first_stderr(void)
{
    const int saved_errno = errno;
    struct stat now;
    adopt_once();
    const bool is_same = was_open && fstat(STDERR_FILENO, &now) == 0 &&
                         now.st_dev == first.st_dev && now.st_ino == first.st_ino;
    errno = saved_errno;
    return is_same;
}
