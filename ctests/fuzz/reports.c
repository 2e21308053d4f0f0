/* The command's readers of JSON, text and the matrix, and all that it then writes. */
#include <string.h>

#include "cli/cli.h"
#include "fuzz.h"

static char *profile;

static void run(int (*command)(int, char **), char **words)
{
    int count = 0;
    while (words[count])
        count++;
    optind = 0;
    command(count, words);
}

static void report(void)
{
    static char *const formats[] = {"html",   "text",       "csv",    "json",
                                    "folded", "speedscope", "hatchet"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        run(command_report, (char *[]){"report", "-f", formats[i], profile, NULL});
    run(command_report, (char *[]){"report", "--callers", profile, NULL});
    run(command_diff, (char *[]){"diff", profile, profile, NULL});
    run(command_diff, (char *[]){"diff", profile, "beside.json", NULL});
    run(command_scale, (char *[]){"scale", profile, "beside.json", NULL});
    run(command_report, (char *[]){"report", "--steps", "-f", "csv", profile, NULL});
    run(command_diff, (char *[]){"diff", "--skip-warm-up", profile, profile, NULL});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const bool is_matrix = size > 6 && memcmp(data, "source", 6) == 0;
    remove("beside.matrix.csv");
    write_input(is_matrix ? "beside.matrix.csv" : "input", data, size);
    profile = is_matrix ? "beside.json" : "input";
    survive_exit(report);
    return 0;
}
