/* This is gptl_avail, which lists the events that this machine can count. The build files of GPTL's
 * users look for a program of this name to recognise an installation. */
#include <stdio.h>
#include <string.h>

#include "modules/events/events.h"

static const char usage[] =
    "usage: gptl_avail           list the events that GPTL_EVENTS can count on this machine\n"
    "       gptl_avail NAME...   say whether each can be counted, and if not, why\n";

static void list_one(const char *name, const char *description)
{
    struct excuse excuse;
    if (stint_can_count(name, &excuse))
        printf("%-40s %s\n", name, description);
}

static void list_all(void)
{
    struct excuse excuse;
    stint_each_event(list_one);
    if (!stint_can_count("perf::CYCLES", &excuse))
        fprintf(stderr, "gptl_avail: the processor's cycles cannot be counted: %s\n", excuse.text);
}

int main(int argc, char **argv)
{
    if (argc > 1 && argv[1][0] == '-') {
        const bool wants_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
        fputs(usage, wants_help ? stdout : stderr);
        return wants_help ? 0 : 2;
    }
    bool counts_all = true;
    if (argc == 1)
        list_all();
    for (int i = 1; i < argc; i++) {
        struct excuse excuse;
        const bool counts = stint_can_count(argv[i], &excuse);
        printf("%s %s%s\n", argv[i],
               counts ? "can be counted" : "cannot be counted: ", counts ? "" : excuse.text);
        counts_all &= counts;
    }
    return fflush(stdout) != 0 ? 2 : !counts_all;
}
