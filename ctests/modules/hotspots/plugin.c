/* A library that is loaded, used and unloaded. The test builds it under two names. */
#include "burn.h"

void NAME(void);

KEPT_APART void NAME(void)
{
    BURN(60);
}
