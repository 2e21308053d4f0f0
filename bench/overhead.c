/* The cost of one GPTLstart/GPTLstop pair from C, in the patterns that programs have. */
#include "cases.h"

enum { NAMES = 10000, CYCLE = 200, DEPTH = 10 };

static char names[NAMES][32];
static int shuffled[PAIRS];

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are joined to other literals.
#define TEN(stem) \
    stem "0", stem "1", stem "2", stem "3", stem "4", stem "5", stem "6", stem "7", stem "8", \
        stem "9"
#define FIFTY(stem, a, b, c, d, e) \
    TEN(stem #a), TEN(stem #b), TEN(stem #c), TEN(stem #d), TEN(stem #e)
#define HUNDRED(stem) FIFTY(stem, 0, 1, 2, 3, 4), FIFTY(stem, 5, 6, 7, 8, 9)
// NOLINTEND(bugprone-macro-parentheses)

/* These spell the same as the first of `names`. */
static const char *const literals[CYCLE] = {HUNDRED("phys_column_000"), HUNDRED("phys_column_001")};

static inline void pair(const char *name)
{
    GPTLstart(name);
    GPTLstop(name);
}

static void short_name(void)
{
    for (int i = 0; i < PAIRS; i++)
        pair("dyn");
}

static void long_name(void)
{
    for (int i = 0; i < PAIRS; i++)
        pair("atmosphere_physics_radiation_longwave_cloudy_");
}

static void handle(void)
{
    static int h;
    for (int i = 0; i < PAIRS; i++) {
        GPTLstart_handle("by_handle", &h);
        GPTLstop_handle("by_handle", &h);
    }
}

static void cycle(void)
{
    for (int i = 0; i < PAIRS; i++)
        pair(names[i % CYCLE]);
}

static void cycle_of_literals(void)
{
    for (int turn = 0; turn < PAIRS / CYCLE; turn++)
        for (int i = 0; i < CYCLE; i++)
            pair(literals[i]);
}

static void nested_literals(void)
{
    for (int i = 0; i < PAIRS / DEPTH; i++) {
        for (int d = 0; d < DEPTH; d++)
            GPTLstart(literals[d]);
        for (int d = DEPTH - 1; d >= 0; d--)
            GPTLstop(literals[d]);
    }
}

static void nested(void)
{
    for (int i = 0; i < PAIRS / DEPTH; i++) {
        for (int d = 0; d < DEPTH; d++)
            GPTLstart(names[d]);
        for (int d = DEPTH - 1; d >= 0; d--)
            GPTLstop(names[d]);
    }
}

/* One buffer, changing contents: what Fortran callers and sprintf users pass. */
static void reused_buffer(void)
{
    char buffer[32];
    for (int i = 0; i < PAIRS; i++) {
        memcpy(buffer, names[i % 8], sizeof buffer);
        pair(buffer);
    }
}

/* A name that begins at an odd address, as in a struct, is compared by strcmp. */
static void unaligned_buffer(void)
{
    char buffer[33];
    for (int i = 0; i < PAIRS; i++) {
        memcpy(buffer + 1, names[i % 8], sizeof buffer - 1);
        pair(buffer + 1);
    }
}

/* One of four regions, in an order that cannot be guessed. */
static void branchy(void)
{
    for (int i = 0; i < PAIRS; i++)
        pair(names[shuffled[i] % 4]);
}

static void branchy_literals(void)
{
    for (int i = 0; i < PAIRS; i++)
        pair(literals[shuffled[i] % 4]);
}

static void random_names(void)
{
    for (int i = 0; i < PAIRS; i++)
        pair(names[shuffled[i]]);
}

/* Only Stint has these. */
#ifdef GPTL_DIRECT_

/* One figure is one switch. */
static void switch_literals(void)
{
    GPTLstart("dyn");
    for (int i = 0; i < PAIRS / 2; i++) {
        GPTLswitch("dyn", "physics");
        GPTLswitch("physics", "dyn");
    }
    GPTLstop("dyn");
}

static void switch_buffers(void)
{
    GPTLstart(names[0]);
    for (int i = 0; i < PAIRS / 2; i++) {
        GPTLswitch(names[0], names[1]);
        GPTLswitch(names[1], names[0]);
    }
    GPTLstop(names[0]);
}

#endif

static void disabled(void)
{
    GPTLdisable();
    short_name();
    GPTLenable();
}

int main(int argc, char **argv)
{
    static const struct bench_case cases[] = {
        {"short", short_name, "dyn", PAIRS},
        {"long", long_name, "atmosphere_physics_radiation_longwave_cloudy_", PAIRS},
        {"handle", handle, "by_handle", PAIRS},
        {"cycle200_literal", cycle_of_literals, names[CYCLE - 1], PAIRS / CYCLE},
        {"nested10_literal", nested_literals, names[DEPTH - 1], PAIRS / DEPTH},
        {"branchy4_literal", branchy_literals, names[3], PAIRS / 4},
        {"cycle200", cycle, names[CYCLE - 1], PAIRS / CYCLE},
        {"nested10", nested, names[DEPTH - 1], PAIRS / DEPTH},
        {"buffer", reused_buffer, names[7], PAIRS / 8},
        {"buffer_unaligned", unaligned_buffer, names[7], PAIRS / 8},
        {"branchy4", branchy, names[3], PAIRS / 4},
        {"random10k", random_names, names[NAMES - 1], PAIRS / NAMES},
#ifdef GPTL_DIRECT_
        {"switch", switch_literals, "physics", PAIRS / 2},
        {"switch_buffers", switch_buffers, names[1], PAIRS / 2},
#endif
        {"disabled", disabled, NULL, 0},
    };

    for (int i = 0; i < NAMES; i++)
        snprintf(names[i], sizeof names[i], "phys_column_%05d", i);
    for (int i = 0; i < PAIRS; i++) {
        const int j =
            rand() % (i + 1); // NOLINT(cert-msc30-c,cert-msc50-cpp): the same order each run
        shuffled[i] = shuffled[j];
        shuffled[j] = i % NAMES;
    }

    return run_cases(cases, sizeof cases / sizeof *cases, argc, argv);
}
