/* The functions of symbols.h for a build without libdw. They find no symbols. */
#include "symbols/symbols.h"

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

uint64_t stint_symbols_function_start(const struct symbols *symbols, uint64_t offset)
{
    (void)symbols;
    (void)offset;
    return 0;
}

size_t stint_symbols_scopes(const struct symbols *symbols, uint64_t offset,
                            struct scope scopes[MAX_SCOPES])
{
    (void)symbols;
    (void)offset;
    (void)scopes;
    return 0;
}
