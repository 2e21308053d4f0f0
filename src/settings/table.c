/* The table of settings: the general ones, and the walk that goes on through the modules'. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "base/description.h"
#include "base/world.h"
#include "gptl.h"
#include "settings/options.h"

bool stint_read_number(const struct domain *domain, const char *text, int *value)
{
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    *value = (int)number;
    return end != text && *end == '\0' && number >= domain->lowest && number <= domain->highest;
}

static bool read_switch(const struct domain *domain, const char *text, int *value)
{
    const bool is_number = stint_read_number(domain, text, value);
    *value = *value != 0;
    return is_number;
}

static const char *missing_for_clock(int clock)
{
    return clock == CLOCK_IS_MPI && !stint_built_with_mpi() ? "MPI" : NULL;
}

static const struct word switch_words[] = {
    {"on", 1},    {"true", 1}, {"yes", 1},     {".true.", 1}, {"t", 1},  {"off", 0},
    {"false", 0}, {"no", 0},   {".false.", 0}, {"f", 0},      {NULL, 0},
};
static const struct word method_words[] = {
    {"first_parent", METHOD_FIRST_PARENT},         {"last_parent", METHOD_LAST_PARENT},
    {"most_frequent", METHOD_MOST_FREQUENT},       {"full_tree", METHOD_FULL_TREE},
    {"full_tree_totals", METHOD_FULL_TREE_TOTALS}, {NULL, 0},
};
/* A clock may be given by its name in the namelist or the reports, or by the value of GPTL's
 * constant. */
static const struct word clock_words[] = {
    {"gettimeofday", CLOCK_IS_TIME_OF_DAY},
    {"1", CLOCK_IS_TIME_OF_DAY},
    {"nanotime", CLOCK_IS_COUNTER},
    {"2", CLOCK_IS_COUNTER},
    {"ordered", CLOCK_IS_ORDERED_COUNTER},
    {"60", CLOCK_IS_ORDERED_COUNTER},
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

const struct domain stint_a_switch = {INT_MIN, INT_MAX, "1, 0, on or off", switch_words,
                                      read_switch};
static const struct domain a_number = {INT_MIN, INT_MAX, .description = "a whole number"};
static const struct domain a_percentage = {0, 100, .description = "a whole number from 0 to 100"};
static const struct domain from_one = {1, INT_MAX, .description = "a whole number from 1 up"};
static const struct domain from_two = {2, INT_MAX, .description = "a whole number from 2 up"};
static const struct domain a_method = {
    METHOD_FIRST_PARENT, METHOD_FULL_TREE_TOTALS,
    "first_parent, last_parent, most_frequent, full_tree_totals or full_tree", method_words,
    stint_read_number};
static const struct domain a_clock = {
    CLOCK_IS_COUNTER, CLOCK_IS_PLACEBO,
    "nanotime, ordered, clockgettime, gettimeofday, mpiwtime or placebo", clock_words, NULL};

// clang-format off
static const struct setting general[] = {
    [OPTION_WALL] = {"GPTL_WALL", &stint_a_switch, .default_value = 1, GPTL_OPTION(GPTLwall),
        .in_namelist = true, .outlives_run = true},
    [OPTION_CPU] = {"GPTL_CPU", &stint_a_switch, GPTL_OPTION(GPTLcpu), .in_namelist = true,
        .outlives_run = true},
    [OPTION_ABORT_ON_ERROR] = {"GPTL_ABORT_ON_ERROR", &stint_a_switch,
        GPTL_OPTION(GPTLabort_on_error), .in_namelist = true, .outlives_run = true},
    [OPTION_OVERHEAD] = {"GPTL_OVERHEAD", &stint_a_switch, .default_value = 1,
        GPTL_OPTION(GPTLoverhead), .in_namelist = true, .outlives_run = true},
    [OPTION_DEPTH_LIMIT] = {"GPTL_DEPTHLIMIT", &a_number, .default_value = INT_MAX,
        GPTL_OPTION(GPTLdepthlimit), .in_namelist = true},
    [OPTION_VERBOSE] = {"GPTL_VERBOSE", &stint_a_switch, GPTL_OPTION(GPTLverbose),
        .in_namelist = true},
    [OPTION_PERCENT] = {"GPTL_PERCENT", &stint_a_switch, GPTL_OPTION(GPTLpercent),
        .in_namelist = true},
    [OPTION_PRINT_PREAMBLE] = {"GPTL_DOPR_PREAMBLE", &stint_a_switch, .default_value = 1,
        GPTL_OPTION(GPTLdopr_preamble), .in_namelist = true},
    [OPTION_PRINT_BY_TIMER] = {"GPTL_DOPR_THREADSORT", &stint_a_switch, .default_value = 1,
        GPTL_OPTION(GPTLdopr_threadsort), .in_namelist = true},
    [OPTION_PRINT_PARENTS] = {"GPTL_DOPR_MULTPARENT", &stint_a_switch, .default_value = 1,
        GPTL_OPTION(GPTLdopr_multparent), .in_namelist = true},
    [OPTION_PRINT_LOOKUP] = {"GPTL_DOPR_COLLISION", &stint_a_switch,
        GPTL_OPTION(GPTLdopr_collision), .in_namelist = true},
    [OPTION_PRINT_METHOD] = {"GPTL_PRINT_METHOD", &a_method, .default_value = METHOD_MOST_FREQUENT,
        GPTL_OPTION(GPTLprint_method), .in_namelist = true, .outlives_run = true},
    [OPTION_LOG_MEMORY] = {"GPTL_DOPR_MEMUSAGE", &stint_a_switch, GPTL_OPTION(GPTLdopr_memusage),
        .in_namelist = true, .outlives_run = true},
    [OPTION_MEMORY_GROWTH] = {"GPTL_MEM_GROWTH", &a_percentage, GPTL_OPTION(GPTLmem_growth),
        .in_namelist = true, .outlives_run = true},
    [OPTION_TABLE_SIZE] = {"GPTL_TABLESIZE", &from_two, .default_value = 1023,
        GPTL_OPTION(GPTLtablesize), .in_namelist = true},
    [OPTION_MAX_THREADS] = {"GPTL_MAXTHREADS", &from_one, GPTL_OPTION(GPTLmaxthreads),
        .in_namelist = true},
    [OPTION_ONLY_RANK0] = {"GPTL_ONLYPRINT_RANK0", &stint_a_switch,
        GPTL_OPTION(GPTLonlyprint_rank0), .in_namelist = true, .outlives_run = true},
    [OPTION_CLOCK] = {"GPTL_UTR", &a_clock, .default_value = CLOCK_IS_COUNTER, .in_namelist = true,
        .missing = missing_for_clock},
    [OPTION_BRIEF] = {"GPTL_BRIEF", &stint_a_switch,
        .flag = {.name = "quiet", .letter = 'q', .value = "0", .help = "print no summary",
                 .place = 900}, .default_under_run = "1"},
    {"GPTL_ON_COLUMN", &stint_a_switch, .default_value = 1},
    {.variable = "GPTL_FACTS",
     .flag = {.name = "fact", .argument = "KEY=VALUE",
              .help = "label the run, as in commit=abc; it may be given several times",
              .place = 20}},
    {.variable = "GPTL_OUTPUT_DIR",
     .flag = {.name = "output", .letter = 'o', .argument = "FOLDER",
              .help = "where the reports go (the current folder)", .place = 10}},
    {.variable = "GPTL_RANK_FILES",
     .flag = {.name = "rank-files", .argument = "RANKS",
              .help = "write timing.NNNNNN too: all, or a list such as 0,8-15", .place = 60},
     .default_under_run = "none"},
};
// clang-format on

const struct setting *stint_setting_at(size_t position)
{
    if (position < COUNT_OF(general))
        return &general[position];
    size_t next = COUNT_OF(general);
    for (const struct description *const *module = stint_descriptions; *module; module++)
        for (const struct setting *own = (*module)->settings; own && own->variable; own++)
            if (next++ == position && next < MAX_SETTINGS)
                return own;
    return NULL;
}

size_t stint_setting_position(const char *variable)
{
    size_t position = 0;
    while (stint_setting_at(position) &&
           strcmp(stint_setting_at(position)->variable, variable) != 0)
        position++;
    return position;
}

int stint_setting_in(const struct options *options, const char *variable)
{
    return options->value[stint_setting_position(variable)];
}

const char *stint_print_method_name(enum print_method method)
{
    return method_words[method - METHOD_FIRST_PARENT].text;
}
