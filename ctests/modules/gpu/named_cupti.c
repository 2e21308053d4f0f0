/* A CUPTI that says when it is loaded. Its functions are those of the stand-in, which it links. */
#include <stdio.h>

#ifndef LABEL
#define LABEL "unnamed"
#endif

__attribute__((constructor)) static void say_label(void)
{
    puts(LABEL);
}
