/* What the commands share. Whatever goes wrong ends the process, with a message. */
#ifndef STINT_CLI_CLI_H
#define STINT_CLI_CLI_H

#include <getopt.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

enum { STATUS_REGRESSION = 1, STATUS_TROUBLE = 2 };

/* Each takes its own name as argv[0]. */
int command_run(int argc, char **argv);
int command_report(int argc, char **argv);
int command_top(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_scale(int argc, char **argv);
int command_history(int argc, char **argv);

/* Users' text in the message is escaped. */
void caution(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void fail_with(int status, const char *format, ...) PRINTF_LIKE(2, 3);

static inline void need_memory(bool has_it)
{
    if (!has_it)
        fail("out of memory");
}

/* Zeroed. */
void *allocate(size_t count, size_t size);
/* Makes room for one more than `count`. */
void *grow(void *array, size_t count, size_t size);
char *text_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* As getopt_long, but it deals with mistakes, and with the option 'h' by printing the help. */
int next_option(int argc, char **argv, const char *letters, const struct option *options,
                const char *help);
/* The position of a word in a list with ", " between. */
int choose(const char *option, const char *given, const char *words);
double parse_percentage(const char *option, const char *given);
/* Such as "0.5", which is seconds, or "20ms". Returns nanoseconds. */
double parse_duration(const char *option, const char *given);
unsigned parse_count(const char *option, const char *given);

#endif
