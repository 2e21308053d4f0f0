#include "cli/cli.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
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

/* Returns what follows the number; null unless there is one from 0 up. */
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
