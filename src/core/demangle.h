/* Symbols as their authors wrote them. */
#ifndef STINT_CORE_DEMANGLE_H
#define STINT_CORE_DEMANGLE_H

/* From malloc; null if the symbol is not C++'s, or the C++ library cannot be loaded. */
char *stint_demangle_cxx(const char *symbol);
/* From malloc, for any symbol that is not empty. gfortran's read "module::procedure". */
char *stint_demangle(const char *symbol);

#endif
