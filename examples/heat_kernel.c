/* One explicit step of the heat equation, for heat.f90. Regions from C join the Fortran tree. */
#include <gptl.h>
#include <stddef.h>

void diffuse(int columns, int rows, double rate, const double *old, double *new);

/* Both fields have a border of one point all round. */
void diffuse(int columns, int rows, double rate, const double *old, double *new)
{
    const ptrdiff_t stride = columns + 2;
    GPTLstart("diffuse");
#pragma omp parallel
    {
        GPTLstart("rows");
#pragma omp for nowait
        for (int row = 1; row <= rows; row++)
            for (ptrdiff_t at = row * stride + 1; at <= row * stride + columns; at++)
                new[at] = old[at] + rate *(old[at - 1] + old[at + 1] + old[at - stride] +
                                           old[at + stride] - 4 * old[at]);
        GPTLstop("rows");
    }
    GPTLstop("diffuse");
}
