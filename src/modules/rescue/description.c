/* What the rescue module adds to the settings, the kinds, the columns and the sections. */
#include <limits.h>
#include <signal.h>
#include <stdlib.h>

#include "base/description.h"
#include "settings/options.h"

static const struct word signal_words[] = {
    {"USR1", SIGUSR1}, {"SIGUSR1", SIGUSR1}, {"USR2", SIGUSR2}, {"SIGUSR2", SIGUSR2},
    {"HUP", SIGHUP},   {"SIGHUP", SIGHUP},   {"URG", SIGURG},   {"SIGURG", SIGURG},
    {"QUIT", SIGQUIT}, {"SIGQUIT", SIGQUIT}, {NULL, 0},
};

/* Accepts the number of one of the named signals, or of a real-time one. */
static bool read_signal(const struct domain *domain, const char *text, int *value)
{
    const struct domain any_signal = {.lowest = 1, .highest = domain->highest};
    if (!stint_read_number(&any_signal, text, value))
        return false;
    for (const struct word *word = domain->words; word->text; word++)
        if (*value == word->value)
            return true;
    return *value >= domain->lowest;
}

/* Reads seconds as milliseconds. It does so by hand, since strtod follows the program's locale. */
static bool read_interval(const struct domain *domain, const char *text, int *value)
{
    char *rest = NULL;
    const long seconds = strtol(text, &rest, 10);
    if (*text == '-' || seconds < 0 || seconds > INT_MAX)
        return false;
    long milliseconds = 1000 * seconds;
    if (*rest == '.') {
        rest++;
        for (long place = 100; *rest >= '0' && *rest <= '9'; place /= 10)
            milliseconds += place * (*rest++ - '0');
    }
    if (*rest == 's')
        rest++;
    *value = (int)milliseconds;
    return *rest == '\0' && milliseconds >= domain->lowest && milliseconds <= domain->highest;
}

static const struct domain a_signal = {
    34, 64, "USR1, USR2, HUP, URG, QUIT or a real-time signal's number", signal_words, read_signal};
static const struct domain an_interval = {10, INT_MAX, "seconds, from 0.01 to 2000000", NULL,
                                          read_interval};

// clang-format off
static const struct setting settings[] = {
    /* The negative default means that signals are handled only if the library started by itself. */
    {"GPTL_SIGNALS", &stint_a_switch, .default_value = -1,
     .flag = {.name = "no-signals", .value = "0",
              .help = "leave no profile when a signal ends the run", .place = 300}},
    {"GPTL_SNAPSHOT_SIGNAL", &a_signal,
     .flag = {.name = "snapshot-on", .argument = "SIGNAL",
              .help = "write timing.snapshot.NNNNNN.json, and go on", .place = 160}},
    {"GPTL_SNAPSHOT_INTERVAL", &an_interval,
     .flag = {.name = "snapshot-every", .argument = "SECONDS", .place = 150}},
    {.variable = "GPTL_LIVE",
     .flag = {.name = "live", .argument = "[=FOLDER]",
              .help = "keep the trees in files, for gptl top and to outlast SIGKILL",
              .place = 140}},
    {0},
};
// clang-format on

const struct description stint_rescue_description = {
    .name = "rescue",
    .settings = settings,
};
