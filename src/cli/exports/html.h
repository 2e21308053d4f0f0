/* These functions write parts of the page's data to standard output. */
#pragma once

#include <math.h>

#include "cli/exports/formats.h"
#include "io/json/values.h"

/* These two write members of the data, each after a comma. */
void put_page_findings(const struct profile *profile);
void put_page_tables(const struct report *report);

/* Returns the word by which the page's scripts know a unit. */
static inline const char *page_unit(enum unit unit)
{
    static const char *const words[] = {
        [UNIT_COUNT] = "count", [UNIT_NUMBER] = "count", [UNIT_TIME] = "time",
        [UNIT_BYTES] = "bytes", [UNIT_SHARE] = "share",  [UNIT_RANK] = "rank",
        [UNIT_RANKS] = "ranks"};
    return words[unit];
}

static inline void put_page_value(const char *before, enum unit unit, struct value value)
{
    if (value.is_missing || !__builtin_isfinite(value.real))
        printf("%snull", before);
    else if (unit == UNIT_NUMBER || unit == UNIT_SHARE || value.real < 0 || value.real > 1e19)
        printf("%s%.6g", before, value.real);
    else
        stint_json_integer(stdout, before, (uint64_t)round(value.real));
}
