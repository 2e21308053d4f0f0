/* What the Fortran linker symbols share. Arguments come by address, then one length by value per
 * string. Compilers differ in that length's width, and all agree on its low half, the int. */
#ifndef STINT_FORTRAN_LINKAGE_H
#define STINT_FORTRAN_LINKAGE_H

#include "base/key.h"

/* Declares NAME_. Some compilers add two underscores to a name that has one, so such names come in
 * both spellings. */
#define SYMBOL(type, name, parameters) \
    EXPORT type name##_ parameters; \
    type name##_ parameters
#define TWO_SYMBOLS(type, name, parameters) \
    EXPORT type name##__ parameters __attribute__((alias(#name "_"))); \
    SYMBOL(type, name, parameters)

/* One byte more than any name, fact or path may have: cut there, a string is still too long. */
enum { LONGEST_COPIED = 4097 };

struct c_string {
    char text[LONGEST_COPIED + 1];
};

static inline const char *stint_terminate(struct c_string *copy, const char *field, int width)
{
    size_t length = width > 0 ? stint_padded_length(field, (size_t)width) : 0;
    if (length > LONGEST_COPIED)
        length = LONGEST_COPIED;
    if (length > 0)
        memcpy(copy->text, field, length);
    copy->text[length] = '\0';
    return copy->text;
}

#endif
