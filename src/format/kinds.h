/* The kinds of row that a tree or a profile may have. A module brings its own in its description,
 * and all other code asks for a kind's traits. */
#pragma once

#include <stdbool.h>

struct kind {
    const char *word;        /* Stored profiles and the exports call it this. */
    const char *name_prefix; /* If set, a text report's row that begins so is of this kind. */
    const char *time_metric; /* If it has no wall time, this metric holds its time. */
    unsigned hue;            /* The page draws it in this hue, in degrees. */
    bool has_wall_time;
    bool has_cxx_names; /* Its names may be demangled ones, which the reports shorten. */
    bool is_users_code;
    bool is_mpi;
    bool is_implicit_root; /* The library itself holds it open. */
    bool is_function;      /* Hooks time it, and its name is followed by its source. */
    bool is_address;       /* It is a function that has yet to be named. No profile has these. */
};

/* Names and rows hold a kind's number. The modules' kinds follow these three, in the order of the
 * list of modules, so a number means nothing to another build. */
typedef unsigned kind_number;
enum { NAME_REGION, NAME_IMPLICIT_ROOT, NAME_ANCHOR };

kind_number stint_kind_count(void);
/* These three treat an unknown number, word or name as a plain region. */
const struct kind *stint_kind(kind_number number);
kind_number stint_kind_from_word(const char *word);
kind_number stint_kind_from_prefix(const char *name);
