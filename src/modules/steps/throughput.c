#include "modules/steps/throughput.h"

#include <string.h>

#include "profile/notes.h"
#include "report/units.h"

enum { DAY = 86400 };

static const struct unit {
    const char *symbol, *plural;
    double seconds;
} units[] = {{"y", "years", 365.0 * DAY}, {"d", "days", DAY},  {"h", "hours", 3600},
             {"min", "minutes", 60},      {"s", "seconds", 1}, {"ms", "ms", 1e-3},
             {"us", "us", 1e-6},          {"ns", "ns", 1e-9},  {"ps", "ps", 1e-12},
             {"fs", "fs", 1e-15}};

/* By hand, since strtod would follow the program's locale. */
double stint_parse_step_length(const char *text)
{
    double amount = 0;
    for (text += strspn(text, " "); *text >= '0' && *text <= '9'; text++)
        amount = 10 * amount + (*text - '0');
    double place = 1;
    if (*text == '.')
        for (text++; *text >= '0' && *text <= '9'; text++)
            amount += (place /= 10) * (*text - '0');
    text += strspn(text, " ");
    for (const struct unit *unit = units; amount < 1e18 && unit < units + COUNT_OF(units); unit++)
        if (strcmp(*text ? text : "s", unit->symbol) == 0)
            return amount * unit->seconds;
    return 0;
}

void stint_put_throughput(FILE *out, const struct profile *profile, double ns_per_step)
{
    const char *length = stint_notes_get(profile, NOTE_RUN, STEP_LENGTH_NOTE);
    length = length ? length : stint_notes_get(profile, NOTE_FACT, STEP_LENGTH_NOTE);
    const double per_day =
        length && ns_per_step > 0 ? stint_parse_step_length(length) * DAY * 1e9 / ns_per_step : 0;
    const struct unit *unit = units;
    while (per_day < unit->seconds && unit + 1 < units + COUNT_OF(units))
        unit++;
    if (per_day > 0)
        fprintf(out, ", or %s simulated %s per day", stint_number(per_day / unit->seconds).text,
                unit->plural);
}
