/* The namelist's reader. It is Fortran, so the fuzzer sees only what it calls in C. */
#include "fuzz.h"

void stint_read_namelist(const char *path, int length, int unit, int has_papi, int *result);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int result = 1;
    write_input("input", data, size);
    setenv("GPTL_ABORT_ON_ERROR", "0", 1);
    stint_read_namelist("input", 5, 20, 0, &result);
    REQUIRE(result == 0 || result == -1);
    return 0;
}
