/* This file holds what the commands share: the parsing of options, and output to a file. */
#include "cli/cli.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/destination.h"
#include "io/runs/load.h"
#include "modules/steps/series.h"

int next_option(int argc, char **argv, const char *letters, const struct option *options,
                const char *help)
{
    opterr = 0;
    const int option = getopt_long(argc, argv, letters, options, NULL);
    if (option == 'h')
        exit(fputs(help, stdout) < 0 || fflush(stdout) != 0 ? STATUS_TROUBLE : 0);
    if (option == ':')
        fail("%s needs a value; see gptl %s --help", argv[optind - 1], argv[0]);
    if (option == '?' && optopt > ' ' && optopt < 127 && strncmp(argv[optind - 1], "--", 2) != 0)
        fail("there is no option -%c; see gptl %s --help", optopt, argv[0]);
    if (option == '?')
        fail("there is no option %s; see gptl %s --help", argv[optind - 1], argv[0]);
    return option;
}

int choose(const char *option, const char *given, const char *words)
{
    int position = 0;
    for (const char *word = words; *word; position++) {
        const size_t length = strcspn(word, ",");
        if (strlen(given) == length && strncmp(word, given, length) == 0)
            return position;
        word += length + strspn(word + length, ", ");
    }
    fail("%s cannot be \"%s\": it is one of %s", option, given, words);
}

/* Reads a number from 0 up and returns the text after it, or null if there is no such number. */
static const char *take_amount(const char *given, double *amount)
{
    char *rest = NULL;
    *amount = strtod(given, &rest);
    return rest != given && *amount >= 0 && *amount < 1e18 ? rest + strspn(rest, " ") : NULL;
}

double parse_percentage(const char *option, const char *given)
{
    double percent = 0;
    const char *rest = take_amount(given, &percent);
    if (!rest || (*rest && strcmp(rest, "%") != 0))
        fail("%s cannot be \"%s\": it is a percentage, such as 5%%", option, given);
    return percent / 100;
}

double parse_duration(const char *option, const char *given)
{
    static const struct {
        const char *unit;
        double ns;
    } units[] = {{"", 1e9}, {"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"ns", 1}};
    double amount = 0;
    const char *rest = take_amount(given, &amount);
    for (size_t i = 0; rest && i < COUNT_OF(units); i++)
        if (strcmp(rest, units[i].unit) == 0)
            return amount * units[i].ns;
    fail("%s cannot be \"%s\": it is a time, such as 0.5s or 20ms", option, given);
}

unsigned parse_count(const char *option, const char *given)
{
    double count = 0;
    const char *rest = take_amount(given, &count);
    if (!rest || *rest || count < 1 || count > INT_MAX || count != (unsigned)count)
        fail("%s cannot be \"%s\": it is a whole number from 1 up", option, given);
    return (unsigned)count;
}

void require_steps(const struct loaded_run *run)
{
    const struct series *steps = stint_steps_of(&run->profile);
    if (!steps || steps->bin_count == 0)
        fail("%s: the run has no steps after its first; call GPTLstep, or use gptl run "
             "--step-region",
             run->files.all[0]);
}

/* The rest of this file implements the option -o. */

static const char *given_path;
static struct destination destination = {.file = -1};
static char unfinished_path[PATH_MAX];

static void remove_unfinished(void)
{
    unlink(unfinished_path);
}

static void end_by_signal(int number)
{
    remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_unless_finished(const char *path)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    snprintf(unfinished_path, sizeof unfinished_path, "%s", path);
    atexit(remove_unfinished);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], end_by_signal) == SIG_IGN)
            signal(endings[i], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* A limit on the size of files then gives an error that names it. */
}

static void fail_on(int error)
{
    if (error)
        fail("cannot write %s: %s", given_path, strerror(error));
}

void output_begin(const char *path)
{
    struct stat status;
    given_path = path;
    if (!path)
        return;
    /* A pipe or a device has nothing to keep, and a command may wait for its reader. */
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        fail_on(freopen(path, "we", stdout) ? 0 : errno);
        return;
    }
    /* The library would take the bare word "stderr" for standard error, but here it names a
     * file. */
    const char *file = strcmp(path, "stderr") == 0 ? "./stderr" : path;
    fail_on(stint_destination_open(file, false, &destination));
    if (destination.temporary_path)
        remove_unless_finished(destination.temporary_path);
    fail_on(dup2(destination.file, STDOUT_FILENO) < 0 ? errno : 0);
}

void output_end(void)
{
    if (!given_path)
        return;
    int error = 0;
    if (fflush(stdout) != 0 || ferror(stdout))
        error = errno ? errno : EIO;
    fail_on(destination.file < 0 ? error : stint_destination_close(&destination, error));
    given_path = NULL;
}
