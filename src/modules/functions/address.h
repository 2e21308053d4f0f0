/* A function's address in terms that outlast the process: a file, and an offset in it. The tree
 * knows a function by these, so one that has been unloaded can still be named. */
#ifndef STINT_MODULES_FUNCTIONS_ADDRESS_H
#define STINT_MODULES_FUNCTIONS_ADDRESS_H

#include "base/text.h"
#include "format/layout.h"

/* The name of the row that holds the calls of paths for which there was no room. */
#define FOLDED_HEADING "(folded)"

struct address {
    char path[1024]; /* Empty if no file holds it. */
    uint64_t build;  /* A hash of the file's build id, or 0. */
    uint64_t offset; /* As in the file's symbol table. */
};

/* Neither calls malloc. */
void stint_address_find(uintptr_t function, struct address *address);
const struct name *stint_address_name(const struct address *address);
/* False for a name that is no address. */
bool stint_address_parse(const struct name *name, struct address *address);

/* Its symbol, as far as the loader knows: null unless its file is loaded now, and exports it. */
const char *stint_address_exported_as(const struct address *address);
uint64_t stint_hash_build_id(const void *id, size_t bytes);

#endif
