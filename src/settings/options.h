/* The settings of a run: what the program asks for, overridden by the environment.
 *
 * One entry describes a setting to the library, to `gptl run` and to its help. The general settings
 * are in table.c, and each module has its own in its description. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct word {
    const char *text;
    int value;
};

/* The values that a setting takes: a number in a range, or in the environment one of some words. */
struct domain {
    int lowest, highest;
    const char *description;  /* It completes the sentence "it takes ...". */
    const struct word *words; /* These end with a zeroed entry. */
    /* This reads a text that is none of the words. If it is null, a domain with words takes only
     * those, and any other takes a whole number. */
    bool (*read)(const struct domain *domain, const char *text, int *value);
};

/* A flag of `gptl run`, which sets the setting's variable. */
struct flag {
    const char *name;
    char letter;
    /* The help's word for the argument. The form "[=WORD]" makes it optional. */
    const char *argument;
    const char *value;          /* What a flag with no argument sets the variable to. */
    const char *opposite;       /* The name of a second flag, which takes that value back. */
    const char *opposite_value; /* If this is set, the second flag sets the variable to it. */
    const char *turns_on;       /* The variable of a switch that the flag sets too. */
    const char *help;           /* A flag with none shares the line of the next flag. */
    int place;                  /* The help lists the flags in this order. */
};

struct setting {
    const char *variable;
    const struct domain *domain; /* Null for text, which its user reads with stint_getenv. */
    int default_value;
    struct {
        bool exists;
        int code;
    } option;          /* Its number for GPTLsetoption. */
    bool in_namelist;  /* The namelist's entry is the variable's name without GPTL_. */
    bool outlives_run; /* What the program has set lasts beyond GPTLfinalize, as in GPTL. */
    /* This names what the build lacks for a value, or returns null. */
    const char *(*missing)(int value);
    /* While this setting is on, these others have another default. Later entries win. */
    struct {
        const char *variable;
        int value;
    } implies[2];
    struct flag flag;
    const char *default_under_run; /* What `gptl run` gives the variable if it is not set. */
};

#define GPTL_OPTION(code) .option = {true, code}

extern const struct domain stint_a_switch;
/* Reads a whole number in the domain's range. A domain's own `read` may use this. */
bool stint_read_number(const struct domain *domain, const char *text, int *value);

/* These are the positions of the general settings that hold a number. A module's settings need
 * none. */
enum option_id {
    OPTION_WALL,
    OPTION_CPU,
    OPTION_ABORT_ON_ERROR,
    OPTION_OVERHEAD,
    OPTION_DEPTH_LIMIT,
    OPTION_VERBOSE,
    OPTION_PERCENT,
    OPTION_PRINT_PREAMBLE,
    OPTION_PRINT_BY_TIMER,
    OPTION_PRINT_PARENTS,
    OPTION_PRINT_LOOKUP,
    OPTION_PRINT_METHOD,
    OPTION_LOG_MEMORY,
    OPTION_MEMORY_GROWTH,
    OPTION_TABLE_SIZE,
    OPTION_MAX_THREADS,
    OPTION_ONLY_RANK0,
    OPTION_CLOCK,
    OPTION_BRIEF
};

enum print_method {
    METHOD_FIRST_PARENT = 1,
    METHOD_LAST_PARENT,
    METHOD_MOST_FREQUENT,
    METHOD_FULL_TREE,
    METHOD_FULL_TREE_TOTALS
};

enum clock {
    CLOCK_IS_COUNTER,
    CLOCK_IS_ORDERED_COUNTER,
    CLOCK_IS_MONOTONIC,
    CLOCK_IS_TIME_OF_DAY,
    CLOCK_IS_MPI,
    CLOCK_IS_PLACEBO
};

static inline bool stint_is_counter(enum clock clock)
{
    return clock == CLOCK_IS_COUNTER || clock == CLOCK_IS_ORDERED_COUNTER;
}

/* The table has fewer entries than this. */
enum { MAX_SETTINGS = 128 };

/* This is a copy of the values, by their positions in the table. A report keeps one beyond its
 * run. */
struct options {
    int value[MAX_SETTINGS];
};

/* Walks the whole table, the general settings first. Returns null past its end. */
const struct setting *stint_setting_at(size_t position);
/* Returns the position past the end if there is no such setting. */
size_t stint_setting_position(const char *variable);

/* Records the program's wish for the next run. Returns 0, or -1 after an error. */
int stint_setting_request(size_t position, int value);
/* Tells whether the program has made such a wish, and the environment leaves it alone. */
bool stint_setting_is_programs(size_t position);
/* Fixes the values for a run that begins now. A bad value in the environment costs a warning. */
struct options stint_options_resolve(void);
/* Forgets the program's wishes after a run, except those of the settings that outlive it. */
void stint_options_restore_defaults(void);

/* The first two give a value of the latest run. A variable is searched for in the table, so a
 * caller that runs often keeps the answer. */
int stint_option(enum option_id option);
int stint_setting(const char *variable);
int stint_setting_in(const struct options *options, const char *variable);

/* Tells whether the environment turns a switch on. This may be asked before any run. */
bool stint_is_on_in_environment(const char *variable);
/* Warns, once in a process, of each variable that looks like a setting and is none. */
void stint_variables_check(void);

/* Reads a set of ranks: "all", "none", or a list such as "0,8-15,64-1023:64". Returns false,
 * leaving *is_member alone, if the text is no such set. */
bool stint_rank_set_holds(const char *text, int rank, bool *is_member);
/* Tells whether GPTL_RANK_FILES lets a rank write timing.NNNNNN unasked. */
bool stint_rank_writes_text(int rank);

const char *stint_print_method_name(enum print_method method);
