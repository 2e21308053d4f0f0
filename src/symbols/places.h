/* Names any address of code: its function, library and source line, and the calls that were inlined
 * there. It serves the process that ran the code, and one that reads a killed run's file. */
#pragma once

#include "symbols/address.h"

/* No text is null. Those that the file does not tell are empty. */
struct code_frame {
    /* The name is demangled. One without a symbol is "library+0xOFFSET", by the function's start.
     */
    const char *function;
    const char *home;   /* The source file that defines the function. */
    const char *source; /* The line within the function, as "file:line". */
};

struct code_place {
    const char *library; /* The file's name, without its folder. */
    /* The first frame is the function that holds the code, and the others are calls that were
     * inlined there, from the outside in. Those from the system's headers are left out. */
    size_t frame_count;
    struct code_frame frames[];
};

static inline const struct code_frame *stint_innermost_frame(const struct code_place *place)
{
    return &place->frames[place->frame_count - 1];
}

/* Returns null when memory has run out. Results last until the process ends, and equal texts in
 * them have one address. Only the first question about an address is slow, so a section may ask
 * in its from_snapshot. The caller holds no lock. */
const struct code_place *stint_place_of(const struct address *address);

/* Returns a copy of any text that lasts as those do, or null when memory has run out. */
const char *stint_lasting_text(const char *text);

/* Closes the files that naming has opened. The session calls this once a profile is made. */
void stint_places_close_files(void);
