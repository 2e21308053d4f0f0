/* GPTL's functions that choose options, or act on the run as a whole. */
#include <stdio.h>

#include "core/names.h"
#include "core/run.h"
#include "format/file_names.h"
#include "modules/events/events.h"
#include "modules/rescue/rescue.h"
#include "modules/steps/steps.h"
#include "session/facts.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/print.h"
#include "session/public.h"
#include "session/reserved.h"

enum { HIGHEST_REPORT_ID = 999999 };

__attribute__((section(".note.stint"), aligned(4), used))
NEVER_PADDED const struct marker stint_marker = {sizeof "Stint", 0, 1, "Stint"};

int GPTLinitialize(void)
{
    if (stint_life_initialise() != 0)
        return -1;
    stint_identity_ask_world(); /* The program may write its reports after MPI_Finalize. */
    if (stint_option(OPTION_VERBOSE))
        printf("GPTL: initialised, with the clock %s\n",
               stint_clock_name(stint_run.measures.clock));
    return 0;
}

int GPTLfinalize(void)
{
    const bool is_verbose = stint_option(OPTION_VERBOSE);
    if (stint_life_finalise() != 0)
        return -1;
    if (is_verbose)
        printf("GPTL: finalised\n");
    return 0;
}

int GPTLis_initialized(void)
{
    return LOAD(stint_session.run) == PROGRAMS_RUN;
}

int GPTLenable(void)
{
    stint_set_disabled(false);
    return 0;
}

int GPTLdisable(void)
{
    stint_set_disabled(true);
    return 0;
}

int GPTLstep(void)
{
    return stint_step();
}

int GPTLreset(void)
{
    if (stint_require_run("reset the timers") != 0)
        return -1;
    stint_reset(NULL);
    return 0;
}

int GPTLreset_timer(const char *name)
{
    struct key key;
    if (stint_require_thread_zero("reset a timer") != 0 ||
        !stint_name_check("reset", name, stint_name_length(name), &key))
        return -1;
    struct name *known = stint_name_find(&key);
    if (known)
        stint_reset(known);
    return 0;
}

int GPTLset_fact(const char *key, const char *value)
{
    if (stint_facts_set(key, value) != 0)
        return -1;
    stint_rescue_update_notes();
    return 0;
}

int GPTLpr(const int id)
{
    if (id < 0 || id > HIGHEST_REPORT_ID)
        return stint_print_process((struct target){"stderr", false});
    const struct file_name name = stint_file_name(FILE_RANK_TEXT, (uint32_t)id);
    STORE(stint_session.printed_id, id);
    return stint_print_process((struct target){name.text, true});
}

int GPTLpr_file(const char *path)
{
    return stint_print_process((struct target){path, false});
}

int GPTLpr_profile(const char *path)
{
    return stint_print_own_profile((struct target){path, false});
}

int GPTLnum_errors(void)
{
    return stint_error_count();
}

int GPTLnum_warn(void)
{
    return stint_warning_count();
}

static const struct {
    int code;
    enum clock clock;
} clocks[] = {
    {GPTLgettimeofday, CLOCK_IS_TIME_OF_DAY}, {GPTLnanotime, CLOCK_IS_COUNTER},
    {GPTLordered, CLOCK_IS_ORDERED_COUNTER},  {GPTLmpiwtime, CLOCK_IS_MPI},
    {GPTLclockgettime, CLOCK_IS_MONOTONIC},   {GPTLplacebo, CLOCK_IS_PLACEBO},
};

_Static_assert((int)GPTLfirst_parent == METHOD_FIRST_PARENT &&
                   (int)GPTLlast_parent == METHOD_LAST_PARENT &&
                   (int)GPTLmost_frequent == METHOD_MOST_FREQUENT &&
                   (int)GPTLfull_tree == METHOD_FULL_TREE &&
                   (int)GPTLfull_tree_totals == METHOD_FULL_TREE_TOTALS,
               "print methods pass through unchanged");

int GPTLsetoption(const int option, const int val)
{
    if (GPTLis_initialized())
        return stint_error("cannot set option %d: options must be set before GPTLinitialize",
                           option);
    if (option == GPTLprint_method && (val < GPTLfirst_parent || val > GPTLfull_tree_totals)) {
        /* GPTL accepts any value, so this must not fail. */
        stint_note("print method %d is unknown, and is ignored", val);
        return 0;
    }
    if (option == GPTLsync_mpi && val && !stint_session.has_wrappers)
        stint_note("GPTLsync_mpi has no effect: link or preload libgptl_pmpi to time MPI calls");
    for (size_t i = 0; stint_setting_at(i); i++)
        if (stint_setting_at(i)->option.exists && stint_setting_at(i)->option.code == option)
            return stint_setting_request(i, val);
    if (option == GPTLnarrowprint)
        return stint_error("cannot set GPTLnarrowprint: the reports have one width");
    return stint_set_event_option(option, val != 0);
}

int GPTLsetutr(const int option)
{
    if (GPTLis_initialized())
        return stint_error("cannot choose a clock: it must be chosen before GPTLinitialize");
    for (size_t i = 0; i < COUNT_OF(clocks); i++)
        if (clocks[i].code == option)
            return stint_setting_request(OPTION_CLOCK, (int)clocks[i].clock);
    return stint_error("cannot choose clock %d: this system has no such clock", option);
}
