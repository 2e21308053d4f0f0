#include "modules/functions/outermost.h"

#include <string.h>
#include <sys/auxv.h>

#include "base/environment.h"
#include "base/loader.h"
#include "base/text.h"
#include "modules/functions/filter.h"
#include "modules/functions/symbols.h"

bool stint_is_under_timed_main(const struct shadow *shadow)
{
    if (shadow->last == shadow->first || !shadow->first[1].node)
        return false;
    struct address caller;
    stint_address_find(shadow->first[1].site, &caller);
    const char *file = stint_base_name(caller.path);
    return stint_is_static_program() || strncmp(file, "libc.", 5) == 0 ||
           strncmp(file, "libc-", 5) == 0;
}

bool stint_is_main_filtered(void)
{
    if (stint_filter_depth() == 0 ||
        !(stint_getenv("GPTL_INCLUDE") || stint_getenv("GPTL_EXCLUDE") ||
          stint_getenv("GPTL_FILTER_FILE")))
        return false;
    struct address address;
    stint_address_find(getauxval(AT_ENTRY), &address);
    struct symbols symbols = stint_symbols_open(&address);
    bool is_found = false;
    for (size_t i = 0; i < symbols.count && !is_found; i++) {
        is_found = strcmp(symbols.all[i].name, "main") == 0;
        address.offset = symbols.all[i].offset;
    }
    stint_symbols_close(&symbols);
    return is_found && !stint_filter_admits(&address);
}
