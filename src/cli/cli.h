/* This header declares the commands of gptl, and what they share for their options and output. */
#pragma once

#include <getopt.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/failure.h"

/* Each command takes its own name as argv[0], and returns the exit status. */
int command_run(int argc, char **argv);
int command_report(int argc, char **argv);
int command_top(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_scale(int argc, char **argv);
int command_history(int argc, char **argv);

/* Works like getopt_long, but ends the command after a mistake, or after printing the help for
 * 'h'. */
int next_option(int argc, char **argv, const char *letters, const struct option *options,
                const char *help);
/* Returns the position of the given word in a list with ", " between. Like the parsers below, it
 * ends the command if the value is not valid. */
int choose(const char *option, const char *given, const char *words);
double parse_percentage(const char *option, const char *given);
/* Reads a time such as "20ms", or "0.5" for seconds, and returns it in nanoseconds. */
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
