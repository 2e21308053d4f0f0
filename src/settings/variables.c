#include "settings/variables.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/messages.h"
#include "base/spelling.h"
#include "session/launch.h"
#include "settings/options.h"

/* Those that hold text, and so are not in the table of options. */
static const char *const text_variables[] = {
    "GPTL_EVENTS",         "GPTL_EXCLUDE",     "GPTL_FACTS",       "GPTL_FILTER_FILE",
    "GPTL_FUNCTION_DEPTH", "GPTL_INCLUDE",     "GPTL_LIVE",        "GPTL_OUTPUT_DIR",
    "GPTL_RANK_FILES",     "GPTL_STEP_LENGTH", "GPTL_STEP_REGION", "GPTL_TRACE_RANKS",
    "GPTL_TRACE_STEPS",
};

/* The first is the library's own business. Module systems and build scripts set the rest. */
static const char *const not_settings[] = {
    LAUNCH_VARIABLE, "GPTL_DIR",  "GPTL_HOME",    "GPTL_INC",  "GPTL_LIB",
    "GPTL_LIBS",     "GPTL_PATH", "GPTL_VERSION", "GPTL_ROOT", "GPTL_PREFIX",
};

static bool is_named(const struct spelling *spelling, const char *name)
{
    return strlen(name) == spelling->length && memcmp(name, spelling->given, spelling->length) == 0;
}

static void check(const char *entry)
{
    struct spelling spelling = {.given = entry, .length = strcspn(entry, "=")};
    for (size_t i = 0; i < COUNT_OF(not_settings); i++)
        if (is_named(&spelling, not_settings[i]))
            return;
    for (int i = 0; i < OPTION_COUNT; i++)
        stint_spelling_try(&spelling, stint_option_variable((enum option_id)i));
    for (size_t i = 0; i < COUNT_OF(text_variables); i++)
        stint_spelling_try(&spelling, text_variables[i]);
    if (!is_named(&spelling, spelling.nearest))
        stint_warn("%.*s is no setting, and is ignored; the nearest is %s", (int)spelling.length,
                   entry, spelling.nearest);
}

void stint_variables_check(void)
{
    static bool is_checked;
    if (__atomic_exchange_n(&is_checked, true, __ATOMIC_RELAXED) || stint_is_child())
        return;
    for (char **entry = environ; entry && *entry; entry++)
        if (strncasecmp(*entry, "GPTL_", strlen("GPTL_")) == 0)
            check(*entry);
}
