/* Apart from the other symbols, so that only its callers need the Fortran run-time library. */
#include "linkage.h"

void stint_read_namelist(const char *path, int length, int unit, int has_papi, int *result);

TWO_SYMBOLS(void, gptlprocess_namelist, (const char *path, const int *unit, int *result, int width))
{
    stint_read_namelist(path, width > 0 ? (int)stint_padded_length(path, (size_t)width) : 0, *unit,
                        STINT_HAS_PAPI, result);
}
