/* The dialect's options, and its reports on one process. */
#include <stdio.h>

#include "dialect.h"
#include "format/file_names.h"
#include "prefix.h"

/* GPTL 8's numbers for these. */
enum { TABLE_SIZE = 50, MAX_THREADS = 51 };
enum { HIGHEST_REPORT_ID = 999999 };

static bool has_quotes, shows_overhead, appends;

struct climate_style stint_dialect_style(void)
{
    return (struct climate_style){.has_quotes = LOAD(has_quotes),
                                  .shows_overhead = LOAD(shows_overhead),
                                  .appends = LOAD(appends)};
}

int GPTLprint_mode_set(int mode)
{
    if (mode != GPTLprint_write && mode != GPTLprint_append)
        return stint_climate_error(
            "cannot set the print mode: it is GPTLprint_write or GPTLprint_append");
    STORE(appends, mode == GPTLprint_append);
    return 0;
}

int GPTLprint_mode_query(void)
{
    return LOAD(appends) ? GPTLprint_append : GPTLprint_write;
}

int GPTLpr_set_write(void)
{
    return GPTLprint_mode_set(GPTLprint_write);
}

int GPTLpr_set_append(void)
{
    return GPTLprint_mode_set(GPTLprint_append);
}

int GPTLpr_query_write(void)
{
    return !LOAD(appends);
}

int GPTLpr_query_append(void)
{
    return LOAD(appends);
}

static int set_ratio(const char *name, int val)
{
    int code = 0;
    return GPTLevent_name_to_code(name, &code) == 0 ? GPTLsetoption(code, val) : -1;
}

int GPTLe3sm_setoption(int option, int val)
{
    if (GPTLis_initialized())
        return GPTLsetoption(option, val); /* It says why not. */
    switch (option) {
    case GPTLnarrowprint:
        return 0;
    case GPTLprofile_ovhd:
        STORE(shows_overhead, val != 0);
        return 0;
    case GPTLdopr_quotes:
        STORE(has_quotes, val != 0);
        return 0;
    case GPTLprint_mode:
        return GPTLprint_mode_set(val);
    case GPTLtablesize:
        return GPTLsetoption(TABLE_SIZE, val == 1 ? 2 : val);
    case GPTLmaxthreads:
        return GPTLsetoption(MAX_THREADS, val);
    case GPTL_CI:
        return set_ratio("GPTL_CI", val);
    case GPTL_FPC:
        return set_ratio("GPTL_FPC", val);
    case GPTL_FPI:
        return set_ratio("GPTL_FPI", val);
    default:
        return GPTLsetoption(option, val);
    }
}

int GPTLe3sm_setutr(int option)
{
    return GPTLsetutr(option == GPTLmpiwtime || option == GPTLpapitime ? GPTLnanotime : option);
}

int GPTLe3sm_finalize(void)
{
    if (GPTLfinalize() != 0)
        return -1;
    stint_prefixes_forget();
    STORE(has_quotes, false);
    STORE(shows_overhead, false);
    STORE(appends, false);
    return 0;
}

int GPTLe3sm_pr(int id)
{
    char name[sizeof FILE_STEM "999999"];
    if (id < 0 || id > HIGHEST_REPORT_ID)
        return stint_climate_error("cannot write timing.ID: the id is from 0 to 999999");
    snprintf(name, sizeof name, UNPADDED_TEXT_FILE, id);
    return stint_print_climate_process((struct target){name, true}, stint_dialect_style());
}

int GPTLe3sm_pr_file(const char *path)
{
    return stint_print_climate_process((struct target){path, false}, stint_dialect_style());
}

int GPTLe3sm_pr_summary_alone(int comm)
{
    (void)comm;
    return stint_summarise_climate_alone((struct target){SUMMARY_FILE, true},
                                         stint_dialect_style());
}

int GPTLe3sm_pr_summary_file_alone(int comm, const char *path)
{
    (void)comm;
    return stint_summarise_climate_alone((struct target){path, false}, stint_dialect_style());
}
