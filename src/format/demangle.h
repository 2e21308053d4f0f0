/* Turns symbols into the names that their authors wrote, and splits such names into parts. */
#pragma once

#include <stdbool.h>

/* Returns a name from malloc, or null if the symbol is not C++'s or the C++ library cannot be
 * loaded. */
char *stint_demangle_cxx(const char *symbol);
/* Returns a name from malloc for any symbol that is not empty. A Fortran module's procedure becomes
 * "module::procedure", whether gfortran, flang or Intel's compiler has named it. */
char *stint_demangle(const char *symbol);

/* This is a C++ function's name in parts. For any other name, `start` is the whole name and
 * `parameters` is null. */
struct name_parts {
    const char *start;      /* What follows the return type. */
    const char *parameters; /* The opening bracket of the parameters, or null. */
    char brief[256];        /* The scopes, the name and any mark after '@'; empty if not C++'s. */
};

/* Neither of these two functions calls malloc. */
struct name_parts stint_name_parts(const char *name);
/* Tells whether a glob matches the name, or a C++ function's name in one of its shorter forms. Only
 * a pattern with a space in it is held against the return type. */
bool stint_name_matches(const char *pattern, const char *name);
