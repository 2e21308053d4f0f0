/* A start/stop pair with counters, against two bare reads of the same events and the floor.
 * usage: counters CASE EVENT...   Prints nothing if PAPI cannot count them here. */
#include <gptl.h>
#include <papi.h>

#include "harness.h"

enum { COUNTED_PAIRS = 2000, MOST_EVENTS = 16 };

/* Each thread runs one set at a time, so the two sides take turns to have one. */
static double bare_ns(int count, char **events)
{
    int set = PAPI_NULL;
    long long values[MOST_EVENTS];
    int result = PAPI_create_eventset(&set);
    for (int i = 0; i < count && i < MOST_EVENTS; i++)
        result |= PAPI_add_named_event(set, events[i]);
    result |= PAPI_start(set);
    double best = 1e30;
    for (int round = 0; round < 5; round++) {
        const double began = now_ns();
        for (int i = 0; i < 2 * COUNTED_PAIRS; i++)
            result |= PAPI_read(set, values);
        best = lesser(best, (now_ns() - began) / COUNTED_PAIRS);
    }
    result |= PAPI_stop(set, values);
    result |= PAPI_cleanup_eventset(set);
    result |= PAPI_destroy_eventset(&set);
    return result == PAPI_OK ? best : -1;
}

static double timed_ns(int count, char **events)
{
    int code = 0;
    for (int i = 0; i < count; i++)
        if (GPTLevent_name_to_code(events[i], &code) != 0 || GPTLsetoption(code, 1) != 0)
            return -1;
    GPTLinitialize();
    double best = 1e30;
    for (int round = 0; round < 5; round++) {
        const double began = now_ns();
        for (int i = 0; i < COUNTED_PAIRS; i++) {
            GPTLstart("a_typical_region");
            GPTLstop("a_typical_region");
        }
        best = lesser(best, (now_ns() - began) / COUNTED_PAIRS);
    }
    double value = 0;
    const int result = GPTLget_eventvalue("a_typical_region", events[0], 0, &value);
    return GPTLfinalize() == 0 && result == 0 ? best : -1;
}

int main(int argc, char **argv)
{
    double bare = 1e30;
    double timed = 1e30;
    double floor = 1e30;
    if (argc < 3 || GPTL_PAPIlibraryinit() != 0)
        return 1;
    for (int turn = 0; turn < 4 && bare > 0; turn++) {
        floor = lesser(floor, ns_per_pair(floor_case));
        bare = lesser(bare, bare_ns(argc - 2, argv + 2));
        timed = bare > 0 ? lesser(timed, timed_ns(argc - 2, argv + 2)) : timed;
    }
    if (bare > 0 && timed > 0)
        print_result(argv[1], timed, bare + floor);
    return timed < 0;
}
