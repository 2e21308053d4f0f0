/* GPTL's functions that act on the run as a whole. */
#include <stdio.h>

#include "core/names.h"
#include "core/run.h"
#include "format/file_names.h"
#include "modules/rescue/rescue.h"
#include "modules/steps/steps.h"
#include "session/facts.h"
#include "session/identity.h"
#include "session/life.h"
#include "session/marker.h"
#include "session/print.h"
#include "session/public.h"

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
    return stint_life_is_initialised();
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
