/* The scope macro in C. */
#include <gptl_scope.h>

static int leave_early(int call)
{
    GPTL_SCOPE("early");
    if (call % 2)
        return 1;
    GPTL_SCOPE("late");
    return 0;
}

int main(void)
{
    int sum = 0;
#ifndef GPTL_NO_SCOPES
    GPTLsetoption(GPTLdepthlimit, 3);
    GPTLinitialize();
    {
        GPTL_SCOPE("reset");
        GPTLreset();
    }
    {
        GPTL_SCOPE("disables");
        GPTLdisable();
        GPTL_SCOPE("disabled");
    }
    {
        GPTL_SCOPE("enables");
        GPTLenable();
    }
#endif
    GPTL_SCOPE("main");
    for (int call = 0; call < 10; call++) {
        GPTL_SCOPE(call < 5 ? "loop" : "main");
        sum += leave_early(call);
    }
#ifndef GPTL_NO_SCOPES
    GPTLpr_profile("profile.json");
    GPTLfinalize();
#endif
    return sum != 5;
}
