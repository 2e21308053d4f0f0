/* Asks the environment for a tool as Kokkos does: as today's if NEW is defined, else as 3.4. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void show(const char *variable)
{
    const char *value = getenv(variable);
    const char *slash = value ? strrchr(value, '/') : NULL;
    value = slash ? slash + 1 : value;
    printf("[%s]", value ? value : "unset");
}

int main(void)
{
    show("KOKKOS_PROFILE_LIBRARY");
#ifdef NEW
    show("KOKKOS_TOOLS_LIBS");
#endif
    show("KOKKOS_OTHER");
    return 0;
}
