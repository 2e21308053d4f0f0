/* GPTL's functions that choose options. */
#include "core/run.h"
#include "modules/events/events.h"
#include "session/life.h"
#include "session/public.h"

static const struct {
    int code;
    enum clock clock;
} clocks[] = {
    {GPTLgettimeofday, CLOCK_IS_TIME_OF_DAY},
    {GPTLnanotime, CLOCK_IS_COUNTER},
    {GPTLmpiwtime, CLOCK_IS_MPI},
    {GPTLclockgettime, CLOCK_IS_MONOTONIC},
    {GPTLplacebo, CLOCK_IS_PLACEBO},
};

_Static_assert((int)GPTLfirst_parent == METHOD_FIRST_PARENT &&
                   (int)GPTLlast_parent == METHOD_LAST_PARENT &&
                   (int)GPTLmost_frequent == METHOD_MOST_FREQUENT &&
                   (int)GPTLfull_tree == METHOD_FULL_TREE,
               "print methods pass through unchanged");

int GPTLsetoption(const int option, const int val)
{
    if (stint_life_is_initialised())
        return stint_error("cannot set option %d: options must be set before GPTLinitialize",
                           option);
    if (option == GPTLprint_method && (val < GPTLfirst_parent || val > GPTLfull_tree)) {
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
    if (stint_life_is_initialised())
        return stint_error("cannot choose a clock: it must be chosen before GPTLinitialize");
    for (size_t i = 0; i < COUNT_OF(clocks); i++)
        if (clocks[i].code == option)
            return stint_setting_request(OPTION_CLOCK, (int)clocks[i].clock);
    return stint_error("cannot choose clock %d: this system has no such clock", option);
}
