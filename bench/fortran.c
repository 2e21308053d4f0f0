/* The cost of one gptlstart/gptlstop pair from Fortran. */
#include "cases.h"

void literal_pairs(int pairs);
void literal_switches(int switches);
void padded_pairs(int pairs, int width);
void external_pairs(int pairs);

static void literal(void)
{
    literal_pairs(PAIRS);
}

static void switches(void)
{
    literal_switches(PAIRS);
}

static void padded_to_32(void)
{
    padded_pairs(PAIRS, 32);
}

static void padded_to_64(void)
{
    padded_pairs(PAIRS, 64);
}

static void padded_to_256(void)
{
    padded_pairs(PAIRS, 256);
}

static void external(void)
{
    external_pairs(PAIRS);
}

int main(int argc, char **argv)
{
    static const char name[] = "phys_column_step";
    static const struct bench_case cases[] = {
        {"fortran_literal", literal, name, PAIRS},
        {"fortran_include", external, name, PAIRS},
        {"fortran_switch", switches, name, PAIRS / 2},
        {"fortran_padded32", padded_to_32, name, PAIRS},
        {"fortran_padded64", padded_to_64, name, PAIRS},
        {"fortran_padded256", padded_to_256, name, PAIRS},
    };
    return run_cases(cases, sizeof cases / sizeof *cases, argc, argv);
}
