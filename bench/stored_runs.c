/* Writes the profiles of many runs of 200 paths into the current folder. Their times have noise,
 * and one path is slower from the middle run on.
 * usage: stored_runs COUNT [STEPS] */
#include <gptl.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    const long runs = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    const long steps = argc > 2 ? strtol(argv[2], NULL, 10) : 1;
    unsigned seed = 1;
    for (long run = 0; run < runs; run++) {
        char name[32];
        GPTLinitialize();
        for (long call = 0; call < 200 * steps; call++) {
            const long path = call % 200;
            const double seconds = path == 77 && run >= runs / 2 ? 1.3 : 1;
            snprintf(name, sizeof name, "region_%ld", path);
            GPTLstartstop_val(name, seconds * (1 + 0.06 * rand_r(&seed) / RAND_MAX));
            if (steps > 1 && path == 199)
                GPTLstep();
        }
        snprintf(name, sizeof name, "commit_%ld", run);
        GPTLset_fact("commit", name);
        snprintf(name, sizeof name, "%ld.json", run);
        if (GPTLpr_profile(name) != 0 || GPTLfinalize() != 0)
            return 1;
    }
    return 0;
}
