/* The library's diagnostics: errors, warnings and notes. They are printed on the process's first
 * standard error, and some are listed for the reports too. All keep errno, and escape users' text.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_COUNT };

enum limit { LIMIT_NAME_BYTES, LIMIT_NAMES, LIMIT_PATHS, LIMIT_DEPTH, LIMIT_MEMORY, LIMIT_COUNT };

/* The three error functions return -1, or end the process if the program has asked for that. */

/* This error is counted, listed in the reports, and printed the first few times. */
COLD int stint_error(const char *format, ...) PRINTF_LIKE(1, 2);
/* This error is always counted, but printed only the first time that a run meets the limit. */
COLD int stint_limit_error(enum limit limit, const char *format, ...) PRINTF_LIKE(2, 3);
/* This error is counted and always printed, since it means that a report is missing. */
COLD int stint_output_error(const char *format, ...) PRINTF_LIKE(1, 2);

COLD void stint_warn(const char *format, ...) PRINTF_LIKE(1, 2);
/* Gives a warning that the reports list too, such as why something was not measured. It is printed
 * only the first time that the process gives it. */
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

/* Returns the distinct texts of one severity that have been listed since they were last
 * forgotten. */
struct diagnostics stint_diagnostics(enum severity severity);
void stint_diagnostics_forget(void);

int stint_error_count(void);
int stint_warning_count(void);
void stint_forget_errors(void);
void stint_set_message_policy(bool abort_on_error, bool only_rank0);

bool stint_only_rank0_prints(void);

/* Tells whether descriptor 2 is still the standard error that the process began with. If it is not,
 * it may be one of the program's data files, so ask before each write that the program has not
 * asked for. This is safe in a signal handler. */
bool stint_has_first_stderr(void);

/* Treats the present standard error as the first one. Loading the library does this. */
void stint_adopt_stderr(void);
