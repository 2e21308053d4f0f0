/* Exits with 0 if PAPI itself can count the named event here. */
#include <papi.h>

int main(int argc, char **argv)
{
    int set = PAPI_NULL;
    return PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT ||
           PAPI_create_eventset(&set) != PAPI_OK ||
           PAPI_add_named_event(set, argv[argc - 1]) != PAPI_OK || PAPI_start(set) != PAPI_OK;
}
