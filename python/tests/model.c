/* A model that Python loads, and that uses GPTL as a program of its own would. */
#include <gptl.h>

int model_begin(void), model_advance(void), model_end(void);

int model_begin(void)
{
    return GPTLinitialize();
}

int model_advance(void)
{
    return GPTLstart("dynamics") || GPTLstop("dynamics");
}

int model_end(void)
{
    return GPTLpr_file("model.txt") || GPTLfinalize();
}
