/* The commands of gptl, and the parsing of their options. */
#ifndef STINT_CLI_CLI_H
#define STINT_CLI_CLI_H

#include <getopt.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/failure.h"

/* Each takes its own name as argv[0]. */
int command_run(int argc, char **argv);
int command_report(int argc, char **argv);
int command_top(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_scale(int argc, char **argv);
int command_history(int argc, char **argv);

/* As getopt_long, but it deals with mistakes, and with the option 'h' by printing the help. */
int next_option(int argc, char **argv, const char *letters, const struct option *options,
                const char *help);
/* The position of a word in a list with ", " between. */
int choose(const char *option, const char *given, const char *words);
double parse_percentage(const char *option, const char *given);
/* Such as "0.5", which is seconds, or "20ms". Returns nanoseconds. */
double parse_duration(const char *option, const char *given);
unsigned parse_count(const char *option, const char *given);

struct loaded_run;
/* Fails unless the run has two steps or more. */
void require_steps(const struct loaded_run *run);

/* For the option -o, standard output goes to a file, which is replaced whole or not at all. A null
 * path leaves standard output as it is. */
void output_begin(const char *path);
/* Puts the file in place. If the command ends before this, the old file stays. */
void output_end(void);

#endif
