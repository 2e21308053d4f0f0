#include "settings/options.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/environment.h"
#include "base/locks.h"
#include "base/messages.h"
#include "base/spelling.h"
#include "base/world.h"
#include "core/clock.h"
#include "format/layout.h"
#include "settings/variables.h"

struct word {
    const char *text;
    int value;
};

/* What an option takes: a number in a range, or in the environment one of some words. */
struct domain {
    int lowest, highest;
    const struct word *words;
    const char *description;
};

static const struct word switch_words[] = {
    {"on", 1},    {"true", 1}, {"yes", 1},     {".true.", 1}, {"t", 1},  {"off", 0},
    {"false", 0}, {"no", 0},   {".false.", 0}, {"f", 0},      {NULL, 0},
};
static const struct word method_words[] = {
    {"first_parent", METHOD_FIRST_PARENT},
    {"last_parent", METHOD_LAST_PARENT},
    {"most_frequent", METHOD_MOST_FREQUENT},
    {"full_tree", METHOD_FULL_TREE},
    {NULL, 0},
};
/* The namelist's names, the reports' names, and the values of GPTL's constants. */
static const struct word clock_words[] = {
    {"gettimeofday", CLOCK_IS_TIME_OF_DAY},
    {"1", CLOCK_IS_TIME_OF_DAY},
    {"nanotime", CLOCK_IS_COUNTER},
    {"2", CLOCK_IS_COUNTER},
    {"mpiwtime", CLOCK_IS_MPI},
    {"MPI_Wtime", CLOCK_IS_MPI},
    {"4", CLOCK_IS_MPI},
    {"clockgettime", CLOCK_IS_MONOTONIC},
    {"clock_gettime", CLOCK_IS_MONOTONIC},
    {"5", CLOCK_IS_MONOTONIC},
    {"placebo", CLOCK_IS_PLACEBO},
    {"7", CLOCK_IS_PLACEBO},
    {NULL, 0},
};

static const struct word signal_words[] = {
    {"USR1", SIGUSR1}, {"SIGUSR1", SIGUSR1}, {"USR2", SIGUSR2}, {"SIGUSR2", SIGUSR2},
    {"HUP", SIGHUP},   {"SIGHUP", SIGHUP},   {"URG", SIGURG},   {"SIGURG", SIGURG},
    {"QUIT", SIGQUIT}, {"SIGQUIT", SIGQUIT}, {NULL, 0},
};

static const struct domain a_signal = {34, 64, signal_words,
                                       "USR1, USR2, HUP, URG, QUIT or a real-time signal's number"};
static const struct domain an_interval = {10, INT_MAX, NULL, "seconds, from 0.01 to 2000000"};
static const struct domain a_switch = {INT_MIN, INT_MAX, switch_words, "1, 0, on or off"};
static const struct domain a_number = {INT_MIN, INT_MAX, NULL, "a whole number"};
static const struct domain a_percentage = {0, 100, NULL, "a whole number from 0 to 100"};
static const struct domain from_one = {1, INT_MAX, NULL, "a whole number from 1 up"};
static const struct domain from_two = {2, INT_MAX, NULL, "a whole number from 2 up"};
static const struct domain a_budget = {1, 900000, NULL, "a whole number from 1 to 900000"};
static const struct domain some_bins = {FEWEST_STEP_BINS, MOST_STEP_BINS, NULL,
                                        "a whole number from 16 to 2048"};
static const struct domain some_calls = {1, 100000000, NULL, "a whole number from 1 to 100000000"};
static const struct domain a_method = {METHOD_FIRST_PARENT, METHOD_FULL_TREE, method_words,
                                       "first_parent, last_parent, most_frequent or full_tree"};
static const struct domain a_clock = {CLOCK_IS_COUNTER, CLOCK_IS_PLACEBO, clock_words,
                                      "nanotime, clockgettime, gettimeofday, mpiwtime or placebo"};

enum { OUTLIVES_RUN = 1, NEEDS_COUNTERS = 2 };
enum { AS_GPU_OPTION = INT_MIN };

static const struct definition {
    const char *variable;
    const struct domain *domain;
    int default_value;
    int traits;
} definitions[OPTION_COUNT] = {
    [OPTION_SYNC_MPI] = {"GPTL_SYNC_MPI", &a_switch, 0, OUTLIVES_RUN},
    [OPTION_WALL] = {"GPTL_WALL", &a_switch, 1, OUTLIVES_RUN},
    [OPTION_CPU] = {"GPTL_CPU", &a_switch, 0, OUTLIVES_RUN},
    [OPTION_ABORT_ON_ERROR] = {"GPTL_ABORT_ON_ERROR", &a_switch, 0, OUTLIVES_RUN},
    [OPTION_OVERHEAD] = {"GPTL_OVERHEAD", &a_switch, 1, OUTLIVES_RUN},
    [OPTION_DEPTH_LIMIT] = {"GPTL_DEPTHLIMIT", &a_number, INT_MAX, 0},
    [OPTION_VERBOSE] = {"GPTL_VERBOSE", &a_switch, 0, 0},
    [OPTION_PERCENT] = {"GPTL_PERCENT", &a_switch, 0, 0},
    [OPTION_PER_SECOND] = {"GPTL_PERSEC", &a_switch, 1, NEEDS_COUNTERS},
    [OPTION_MULTIPLEX] = {"GPTL_MULTIPLEX", &a_switch, 0, NEEDS_COUNTERS},
    [OPTION_PRINT_PREAMBLE] = {"GPTL_DOPR_PREAMBLE", &a_switch, 1, 0},
    [OPTION_PRINT_BY_TIMER] = {"GPTL_DOPR_THREADSORT", &a_switch, 1, 0},
    [OPTION_PRINT_PARENTS] = {"GPTL_DOPR_MULTPARENT", &a_switch, 1, 0},
    [OPTION_PRINT_LOOKUP] = {"GPTL_DOPR_COLLISION", &a_switch, 0, 0},
    [OPTION_PRINT_METHOD] = {"GPTL_PRINT_METHOD", &a_method, AS_GPU_OPTION, OUTLIVES_RUN},
    [OPTION_LOG_MEMORY] = {"GPTL_DOPR_MEMUSAGE", &a_switch, 0, OUTLIVES_RUN},
    [OPTION_MEMORY_GROWTH] = {"GPTL_MEM_GROWTH", &a_percentage, 0, OUTLIVES_RUN},
    [OPTION_TABLE_SIZE] = {"GPTL_TABLESIZE", &from_two, 1023, 0},
    [OPTION_MAX_THREADS] = {"GPTL_MAXTHREADS", &from_one, 0, 0},
    [OPTION_ONLY_RANK0] = {"GPTL_ONLYPRINT_RANK0", &a_switch, 0, OUTLIVES_RUN},
    [OPTION_CLOCK] = {"GPTL_UTR", &a_clock, CLOCK_IS_COUNTER, 0},
    [OPTION_MPI_MERGE] = {"GPTL_MPI_MERGE", &a_switch, 1, 0},
    [OPTION_MPI_MATRIX] = {"GPTL_MPI_MATRIX", &a_switch, 0, 0},
    [OPTION_GPU] = {"GPTL_GPU", &a_switch, 0, 0},
    [OPTION_NVTX_CAPTURE] = {"GPTL_NVTX_CAPTURE", &a_switch, AS_GPU_OPTION, 0},
    [OPTION_NVTX_EMIT] = {"GPTL_NVTX_EMIT", &a_switch, 0, 0},
    [OPTION_SAMPLE] = {"GPTL_SAMPLE", &a_switch, 1, 0},
    [OPTION_FUNCTION_PATHS] = {"GPTL_FUNCTION_PATHS", &a_budget, 100000, 0},
    [OPTION_BRIEF] = {"GPTL_BRIEF", &a_switch, 0, 0},
    [OPTION_SIGNALS] = {"GPTL_SIGNALS", &a_switch, IF_IMPLICIT, 0},
    [OPTION_SNAPSHOT_SIGNAL] = {"GPTL_SNAPSHOT_SIGNAL", &a_signal, 0, 0},
    [OPTION_SNAPSHOT_MS] = {"GPTL_SNAPSHOT_INTERVAL", &an_interval, 0, 0},
    [OPTION_STEP_BINS] = {"GPTL_STEP_BINS", &some_bins, 128, 0},
    [OPTION_TRACE] = {"GPTL_TRACE", &a_switch, 0, 0},
    [OPTION_TRACE_CALLS] = {"GPTL_TRACE_CALLS", &some_calls, 250000, 0},
};

static int requested_value[OPTION_COUNT];
static bool is_requested[OPTION_COUNT];

static struct options requested_options(void)
{
    struct options options;
    stint_lock(LOCK_RUN);
    for (int i = 0; i < OPTION_COUNT; i++)
        options.value[i] = is_requested[i] ? requested_value[i] : definitions[i].default_value;
    stint_unlock(LOCK_RUN);
    return options;
}

static void apply_message_policy(struct options options)
{
    stint_set_message_policy(options.value[OPTION_ABORT_ON_ERROR],
                             options.value[OPTION_ONLY_RANK0]);
}

/* What this build lacks for the setting, or null. */
static const char *missing_for(enum option_id option, int value)
{
    if (definitions[option].traits & NEEDS_COUNTERS && !STINT_HAS_PAPI)
        return "PAPI counters";
    if (option == OPTION_CLOCK && value == CLOCK_IS_MPI && !stint_built_with_mpi())
        return "MPI";
    return NULL;
}

int stint_option_set(enum option_id option, int value)
{
    const struct definition *definition = &definitions[option];
    const char *missing = missing_for(option, value);
    if (missing)
        return stint_error("cannot set %s: this build has no %s", definition->variable, missing);
    if (value < definition->domain->lowest || value > definition->domain->highest)
        return stint_error("cannot set %s to %d: it takes %s", definition->variable, value,
                           definition->domain->description);

    stint_lock(LOCK_RUN);
    requested_value[option] = value;
    is_requested[option] = true;
    stint_unlock(LOCK_RUN);
    apply_message_policy(requested_options());
    return 0;
}

/* By hand, since strtod would follow the program's locale. */
static long with_thousandths(long whole, char **rest)
{
    long number = whole < 0 || whole > INT_MAX ? -1000 : 1000 * whole;
    if (**rest == '.')
        for (long place = 100; *++*rest >= '0' && **rest <= '9'; place /= 10)
            number += place * (**rest - '0');
    *rest += **rest == 's';
    return number;
}

static bool parse(const struct domain *domain, const char *text, int *value)
{
    for (const struct word *word = domain->words; word && word->text; word++) {
        if (strcasecmp(text, word->text) == 0) {
            *value = word->value;
            return true;
        }
    }
    if (domain == &a_clock)
        return false; /* Its numbers are among its words. */

    const int saved_errno = errno;
    char *end = NULL;
    long number = strtol(text, &end, 10);
    errno = saved_errno;
    if (domain == &an_interval && *text != '-')
        number = with_thousandths(number, &end);
    *value = domain == &a_switch ? number != 0 : (int)number;
    for (const struct word *word = signal_words; domain == &a_signal && word->text; word++)
        if (number == word->value && *end == '\0')
            return true;
    return end != text && *end == '\0' && number >= domain->lowest && number <= domain->highest;
}

static void refuse(const struct definition *definition, const char *text)
{
    struct spelling spelling = {.given = text, .length = strlen(text)};
    for (const struct word *word = definition->domain->words; word && word->text; word++)
        stint_spelling_try(&spelling, word->text);
    const bool is_near = spelling.nearest && 2 * spelling.distance <= spelling.length;
    stint_warn("%s=\"%s\" is ignored: it takes %s%s%s", definition->variable, text,
               definition->domain->description, is_near ? "; the nearest is " : "",
               is_near ? spelling.nearest : "");
}

static void override_from_environment(enum option_id option, struct options *options)
{
    const struct definition *definition = &definitions[option];
    const char *text = stint_getenv(definition->variable);
    int value = 0;
    if (!text || !*text)
        return;
    if (!parse(definition->domain, text, &value))
        refuse(definition, text);
    else if (missing_for(option, value))
        stint_warn("%s=\"%s\" is ignored: this build has no %s", definition->variable, text,
                   missing_for(option, value));
    else
        options->value[option] = value;
}

struct options stint_options_resolve(void)
{
    struct options options = requested_options();
    /* First, so that it covers the warnings about the others. */
    override_from_environment(OPTION_ONLY_RANK0, &options);
    apply_message_policy(options);
    for (int i = 0; i < OPTION_COUNT; i++)
        if (i != OPTION_ONLY_RANK0)
            override_from_environment((enum option_id)i, &options);
    apply_message_policy(options);
    stint_variables_check();
    /* Ranges that go out have a profiler waiting for them, which wants the program's too. */
    if (options.value[OPTION_NVTX_CAPTURE] == AS_GPU_OPTION)
        options.value[OPTION_NVTX_CAPTURE] =
            options.value[OPTION_GPU] && !options.value[OPTION_NVTX_EMIT];
    /* Many regions launch the same kernel, and only a full tree shows it under each. */
    if (options.value[OPTION_PRINT_METHOD] == AS_GPU_OPTION)
        options.value[OPTION_PRINT_METHOD] =
            options.value[OPTION_GPU] ? METHOD_FULL_TREE : METHOD_MOST_FREQUENT;
    return options;
}

bool stint_option_is_in_environment(enum option_id option)
{
    const char *text = stint_getenv(definitions[option].variable);
    int value = 0;
    return text && parse(definitions[option].domain, text, &value) && value;
}

void stint_options_restore_defaults(void)
{
    stint_lock(LOCK_RUN);
    for (int i = 0; i < OPTION_COUNT; i++)
        if (!(definitions[i].traits & OUTLIVES_RUN))
            is_requested[i] = false;
    stint_unlock(LOCK_RUN);
    apply_message_policy(requested_options());
}

const char *stint_print_method_name(enum print_method method)
{
    return method_words[method - METHOD_FIRST_PARENT].text;
}

const char *stint_option_variable(enum option_id option)
{
    return definitions[option].variable;
}
