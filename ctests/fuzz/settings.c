/* Every parser of the environment, of the filter file and of the command's options, on one text. */
#include <string.h>

#include "base/launcher.h"
#include "base/text.h"
#include "cli/cli.h"
#include "fuzz.h"
#include "modules/events/events.h"
#include "modules/functions/filter.h"
#include "session/module.h"
#include "settings/options.h"

extern const struct module stint_events_module, stint_steps_module, stint_trace_module;
#include "session/launch.h"

static char text[512];

static void read_duration(void)
{
    REQUIRE(parse_duration("", text) >= 0);
}

static void read_percentage(void)
{
    REQUIRE(parse_percentage("", text) >= 0);
}

static void read_count(void)
{
    REQUIRE(parse_count("", text) >= 1);
}

/* putenv, since setenv keeps every value for ever. */
static void set(const char *variable)
{
    static char entries[64][sizeof text + 32];
    size_t i = 0;
    while (entries[i][0] && (strncmp(entries[i], variable, strlen(variable)) != 0 ||
                             entries[i][strlen(variable)] != '='))
        i++;
    snprintf(entries[i], sizeof entries[i], "%s=%s", variable, text);
    putenv(entries[i]); // NOLINT(cert-pos34-c): it is static.
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const others[] = {
        "GPTL_EVENTS", "GPTL_INCLUDE", "GPTL_EXCLUDE",     "GPTL_FUNCTION_DEPTH", LAUNCH_VARIABLE,
        "PMI_RANK",    "PMI_SIZE",     "GPTL_STEP_LENGTH", "GPTL_TRACE_STEPS"};
    bool is_member = false;
    snprintf(text, sizeof text, "%.*s", (int)size, size ? (const char *)data : "");
    for (size_t i = 0; stint_setting_at(i); i++)
        if (stint_setting_at(i)->domain && i != OPTION_ABORT_ON_ERROR)
            set(stint_setting_at(i)->variable);
    static char tracing[] = "GPTL_TRACE=1";
    putenv(tracing);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        set(others[i]);
    write_input("rules", data, size);
    setenv("GPTL_FILTER_FILE", "rules", 1);

    struct plan plan = {.options = stint_options_resolve()};
    stint_variables_check();
    stint_events_module.plan(&plan);
    stint_steps_module.plan(&plan);
    stint_trace_module.plan(&plan);
    REQUIRE(plan.meter_count <= MAX_METERS && stint_setting("GPTL_SNAPSHOT_INTERVAL") >= 0);
    stint_rank_set_holds(text, 5, &is_member);
    stint_launch_read();
    REQUIRE(stint_ask_launcher().rank >= -1);
    const struct rules rules = stint_rules_read();
    stint_rules_admit(&rules, &(struct subject){"/lib/a.so", "src/b.c", "_Z1fi", "f(int)"});
    struct spelling spelling = {.given = text, .length = strlen(text)};
    stint_spelling_try(&spelling, text);
    REQUIRE(spelling.distance == 0 || spelling.length > 64);
    survive_exit(read_duration);
    survive_exit(read_percentage);
    survive_exit(read_count);
    return 0;
}
