/* Symbols as their authors wrote them, and the parts of such a name. */
#ifndef STINT_FORMAT_DEMANGLE_H
#define STINT_FORMAT_DEMANGLE_H

#include <stdbool.h>

/* From malloc; null if the symbol is not C++'s, or the C++ library cannot be loaded. */
char *stint_demangle_cxx(const char *symbol);
/* From malloc, for any symbol that is not empty. gfortran's read "module::procedure". */
char *stint_demangle(const char *symbol);

/* A C++ function's name in parts. Any other name has no parameters, and is its own start. */
struct name_parts {
    const char *start;      /* What follows the return type. */
    const char *parameters; /* Null, or their opening bracket. */
    char brief[256];        /* The scopes, the name and any mark after '@'; empty if not C++'s. */
};

/* Neither calls malloc. */
struct name_parts stint_name_parts(const char *name);
/* Whether a glob matches the name, or a C++ function's name in one of its shorter forms. Only a
 * pattern with a space in it is held against the return type. */
bool stint_name_matches(const char *pattern, const char *name);

#endif
