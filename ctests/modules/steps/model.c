/* 100 steps of given times, so that the regions' figures are exact.
 * usage: model SETUP-SECONDS PHYSICS-SECONDS SEED [SIGNAL] */
#include <gptl.h>
#include <signal.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    unsigned seed = (unsigned)strtoul(argv[3], NULL, 10);
    GPTLinitialize();
    for (int step = 1; step <= 100; step++) {
        seed = seed * 1103515245U + 12345U;
        GPTLstartstop_val("physics", strtod(argv[step == 1 ? 1 : 2], NULL));
        GPTLstartstop_val("=noisy</script>", 0.001 * (seed >> 16 & 0x3ff));
        GPTLstart("frame");
        GPTLstop("frame");
        if (step == 42)
            GPTLstartstop_val("output", 30);
        GPTLstep();
    }
    GPTLstartstop_val("physics", 0.25);
    if (argc > 4)
        raise((int)strtol(argv[4], NULL, 10));
    return GPTLpr_profile("/dev/stdout");
}
