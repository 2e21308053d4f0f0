/* The library's diagnostics: errors, warnings and notes. They are printed on the process's first
 * standard error, and some are listed for the reports too. All keep errno, and escape users' text.
 */
#ifndef STINT_BASE_MESSAGES_H
#define STINT_BASE_MESSAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_COUNT };

enum limit { LIMIT_NAME_BYTES, LIMIT_NAMES, LIMIT_PATHS, LIMIT_DEPTH, LIMIT_MEMORY, LIMIT_COUNT };

/* The errors return -1, or end the process if it asked for that. */

/* Counted, listed in the reports, and printed the first few times. */
COLD int stint_error(const char *format, ...) PRINTF_LIKE(1, 2);
/* Counted; printed the first time that a run meets this limit. */
COLD int stint_limit_error(enum limit limit, const char *format, ...) PRINTF_LIKE(2, 3);
/* Counted and always printed: a report has gone missing. */
COLD int stint_output_error(const char *format, ...) PRINTF_LIKE(1, 2);

COLD void stint_warn(const char *format, ...) PRINTF_LIKE(1, 2);
/* A warning that the reports list too, such as why something was not measured. It is printed only
 * the first time that the process gives it. */
COLD void stint_remark(const char *format, ...) PRINTF_LIKE(1, 2);
COLD void stint_note(const char *format, ...) PRINTF_LIKE(1, 2);

enum { MAX_DIAGNOSTICS = 64 };

struct diagnostics {
    struct diagnostic {
        const char *text; /* An error's text lasts until it is forgotten, a warning's for ever. */
        uint64_t count;
    } all[MAX_DIAGNOSTICS];
    size_t count;
};

/* The distinct texts of one severity that have been listed since they were last forgotten. */
struct diagnostics stint_diagnostics(enum severity severity);
void stint_diagnostics_forget(void);

int stint_error_count(void);
int stint_warning_count(void);
void stint_forget_errors(void);
void stint_set_message_policy(bool abort_on_error, bool only_rank0);

bool stint_only_rank0_prints(void);

/* Whether descriptor 2 is still the standard error that the process began with. Once a program has
 * closed or replaced that, the descriptor may be one of its data files. */

/* Ask before each write that the program has not asked for. Safe in a signal handler. */
bool stint_has_first_stderr(void);

/* Takes the present stream for the first one. Loading the library does this. */
void stint_adopt_stderr(void);

#endif
