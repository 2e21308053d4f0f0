/* Any sequence of calls, two bytes each, leaves a tree whose figures fit together. */
#include <pthread.h>
#include <string.h>

#include "core/counter.h"
#include "core/nesting.h"
#include "fuzz.h"
#include "gptl.h"
#include "modules/mpi/traffic.h"
#include "modules/steps/series.h"
#include "session/capture.h"

static const char *const names[] = {
    "a", "b", "c", "d ", "MPI_Send", "a name that is longer than a node holds", "", NULL};
static int handles[COUNT_OF(names)];
static const uint8_t *next, *end;

static void check(void)
{
    struct profile profile;
    if (stint_capture_profile(0, &profile) != 0)
        return;
    for (uint32_t i = 0; i < profile.paths.count; i++) {
        const struct row *path = &profile.paths.rows[i];
        REQUIRE(path->parent == NO_PARENT || path->parent < i);
        REQUIRE(path->stats.ns[TIME_SELF] <= path->stats.ns[TIME_TOTAL]);
        REQUIRE(path->stats.count[COUNT_RECURSIVE_CALLS] <= path->stats.count[COUNT_CALLS]);
        REQUIRE(path->stats.count[COUNT_UNSETTLED] == 0);
    }
    for (const struct row *row = profile.regions.rows;
         stint_steps_of(&profile) && row < profile.regions.rows + profile.regions.count; row++)
        REQUIRE(stint_series_of(row)->first.ns + stint_later_steps(stint_series_of(row)).ns +
                    stint_series_of(row)->rest.ns ==
                row->stats.ns[TIME_TOTAL]);
    exercise(&profile);
    stint_profile_free(&profile);
}

static void call_mpi(const char *inside)
{
    static struct mpi_function function = {"MPI_Send", 0};
    struct traffic *entered = stint_call_enter(&function, NO_ORIGIN);
    GPTLstop(inside);
    if (entered)
        stint_call_leave(&function, entered);
}

static void set_option(uint8_t argument)
{
    static const int options[] = {GPTLdepthlimit, GPTLprint_method, GPTLwall, GPTLpercent};
    GPTLsetoption(options[argument % 4], argument / 4 % 5);
}

static void *play(void *is_nested)
{
    while (end - next >= 2) {
        const uint8_t operation = *next++;
        const uint8_t argument = *next++;
        const char *name = names[argument % COUNT_OF(names)];
        int *handle = &handles[argument / 32];
        double seconds = 0;
        pthread_t thread;
        injected_ns += argument;
        injected_ticks += 2U * argument;
        switch (operation % 32) {
        case 0:
            GPTLstart_handle(name, handle);
            break;
        case 1:
            GPTLstop_handle(name, handle);
            break;
        case 2:
            GPTLstartstop_val(name, argument - 10);
            break;
        case 3:
            GPTLreset();
            break;
        case 4:
            GPTLreset_timer(name);
            break;
        case 5:
            argument % 4 ? GPTLenable() : GPTLdisable();
            break;
        case 6:
            argument % 4 ? GPTLinitialize() : GPTLfinalize();
            break;
        case 7:
            set_option(argument);
            break;
        case 8:
            GPTLget_wallclock(name, argument / 64 - 1, &seconds);
            break;
        case 9:
            argument % 2 ? check() : (void)GPTLpr_file("stderr");
            break;
        case 10:
            call_mpi(name);
            break;
        case 11:
            injected_ticks -= 8U * argument;
            break;
        case 12:
            stint_range_enter((uint32_t)*handle);
            break;
        case 13:
            *handle ? stint_range_leave((uint32_t)*handle) : (void)GPTLinit_handle(name, handle);
            break;
        case 14:
            if (is_nested)
                return NULL;
            REQUIRE(pthread_create(&thread, NULL, play, &thread) == 0 &&
                    pthread_join(thread, NULL) == 0);
            break;
        case 15:
            for (int step = 0; step <= argument % 8; step++)
                GPTLstep();
            break;
        case 16:
            argument % 2 ? (void)(*handle = GPTLscope_begin(name, name ? strlen(name) : 0))
                         : GPTLscope_end(*handle);
            break;
        default:
            operation % 2 ? GPTLstart(name) : GPTLstop(name);
        }
    }
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    next = data;
    end = data + size;
    setenv("GPTL_STEP_BINS", "16", 1);
    setenv("GPTL_STEP_REGION", size % 4 ? "" : "b", 1);
    GPTLinitialize();
    play(NULL);
    check();
    GPTLfinalize();
    GPTLenable();
    return 0;
}
