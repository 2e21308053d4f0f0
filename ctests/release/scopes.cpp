// The scope guard in C++.
#include <gptl_scope.h>

#include <stdexcept>
#include <string>

static void fail(std::string_view name)
{
    gptl::scope guard(name.substr(0, 5));
    GPTL_SCOPE(std::string("a temporary name, too long to be stored ") + "inline");
    throw std::runtime_error("failed");
}

int main()
{
#ifndef GPTL_NO_SCOPES
    GPTLinitialize();
#endif
    for (int call = 0; call < 10; call++) {
        GPTL_SCOPE("loop");
        try {
            fail("solver");
        } catch (const std::runtime_error &) {
            GPTL_SCOPE("caught");
        }
    }
    const gptl::scope nameless(static_cast<const char *>(nullptr));
#ifndef GPTL_NO_SCOPES
    GPTLpr_profile("profile.json");
#endif
}
