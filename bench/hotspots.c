/* What sampling costs: a start and a stop, the naming and the memory for a large program, and
 * interrupted system calls. argv[1] names the case. */
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include "gptl.h"
#include "harness.h"

/* GROMACS's library has some 40,000 functions in 20 MB. Each of these does nothing for 512 bytes.
 */
enum { FUNCTIONS = 40000, FUNCTION_BYTES = 512 };
#if defined(__x86_64__)
#define IDLING ".fill 511, 1, 0x90"
#else
#define IDLING ".fill 127, 4, 0xd503201f"
#endif
__asm__(".pushsection .text\n"
        ".macro idle_function\n"
        ".type idle_\\@, %function\n"
        "idle_\\@: .cfi_startproc\n" IDLING "\nret\n.cfi_endproc\n"
        ".size idle_\\@, 512\n"
        ".endm\n"
        ".balign 512\n"
        "first_idle_function:\n"
        ".rept 40000\nidle_function\n.endr\n"
        ".popsection");
extern const char first_idle_function[] __attribute__((visibility("hidden")));

static void pairs(void)
{
    for (int i = 0; i < PAIRS; i++) {
        GPTLstart("region");
        GPTLstop("region");
    }
}

/* A stretch is long enough to hold its share of samples and of the sampler's rounds. */
static void measure_pair(void)
{
    enum { STRETCHES = 16, LONGEST_NS = 100000000 };
    double best[2] = {1e30, 1e30};
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        setenv("GPTL_HOTSPOTS", stretch % 2 ? "1" : "0", 1);
        GPTLinitialize();
        int rounds = 0;
        const double began = now_ns();
        for (; now_ns() - began < LONGEST_NS; rounds++)
            pairs();
        best[stretch % 2] = lesser(best[stretch % 2], (now_ns() - began) / rounds / PAIRS);
        GPTLfinalize();
    }
    print_result("sampled_pair", best[1], best[0]);
}

/* Prints the milliseconds that the profile takes, and the peak of memory in MB. */
static void measure_large_program(void)
{
    struct rusage usage;
    GPTLinitialize();
    GPTLstart("all");
    for (const double began = now_ns(); now_ns() - began < 2e9;) {
        for (size_t i = 0; i < FUNCTIONS; i++) {
            void (*function)(void) = NULL;
            const char *code = first_idle_function + i * FUNCTION_BYTES;
            memcpy(&function, &code, sizeof function);
            function();
        }
    }
    GPTLstop("all");
    const double began = now_ns();
    GPTLpr_profile("large.json");
    getrusage(RUSAGE_SELF, &usage);
    printf("%.0f %.1f\n", (now_ns() - began) / 1e6, (double)usage.ru_maxrss / 1024);
}

/* The kernel never restarts ppoll after a handler, and each call here does go to sleep. */
static void count_interruptions(const char *name)
{
    enum { CALLS = 1000000 };
    int interrupted = 0;
    prctl(PR_SET_TIMERSLACK, 1);
    GPTLinitialize();
    for (int i = 0; i < CALLS; i++)
        interrupted += ppoll(NULL, 0, &(struct timespec){0, 2000}, NULL) != 0 && errno == EINTR;
    printf("%s %d 1\n", name, interrupted);
}

int main(int argc, char **argv)
{
    if (argc < 2 || strcmp(argv[1], "pair") == 0)
        measure_pair();
    else if (strcmp(argv[1], "large") == 0)
        measure_large_program();
    else
        count_interruptions(argv[1]);
    return 0;
}
