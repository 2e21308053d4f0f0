/* The functions of symbols.h for a build without libdw. They find no symbols. */
#include "modules/functions/symbols.h"

struct symbols stint_symbols_open(const struct address *address)
{
    (void)address;
    return (struct symbols){NULL, 0, NULL};
}

void stint_symbols_close(struct symbols *symbols)
{
    (void)symbols;
}

const char *stint_symbols_source(const struct symbols *symbols, uint64_t offset, int *line)
{
    (void)symbols;
    (void)offset;
    *line = 0;
    return NULL;
}
