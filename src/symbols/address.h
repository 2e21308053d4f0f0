/* An address of code, in terms that outlast the process: a file, and an offset in it. Code that has
 * been unloaded, or whose process was killed, can still be named from these. */
#pragma once

#include "base/text.h"
#include "format/layout.h"

/* This row holds the calls whose paths did not fit in the tree. */
#define FOLDED_HEADING "(folded)"

struct address {
    char path[1024]; /* Empty if the address lies in no file. */
    uint64_t build;  /* A hash of the file's build id, or 0. */
    uint64_t offset; /* The address that the file's symbol table gives. */
};

/* These two locate a function and make a name of the result. Neither calls malloc, so a hook may
 * use them. */
void stint_address_find(uintptr_t function, struct address *address);
const struct name *stint_address_name(const struct address *address);
/* Reverses stint_address_name. Returns false for a name that is not an address. */
bool stint_address_parse(const struct name *name, struct address *address);
/* Does the same with the two texts of such a name. */
bool stint_address_read(const char *path, const char *numbers, struct address *address);

/* This is where a segment of a file lies in memory. It is empty for an address in no file. */
struct segment {
    uintptr_t start, end;
};

/* Locates any instruction, without malloc. For a return address, pass that less one. */
struct segment stint_address_of_code(uintptr_t code, struct address *address);

/* Returns the function's symbol if its file is loaded now and exports it, and otherwise null. */
const char *stint_address_exported_as(const struct address *address);
/* Does the same for an address anywhere in a function. */
const char *stint_address_exported_within(const struct address *address);
uint64_t stint_hash_build_id(const void *id, size_t bytes);
