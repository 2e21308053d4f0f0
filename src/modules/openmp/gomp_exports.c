/* The shared library exports the names of GCC's runtime, each under the runtime's own symbol
 * version, but not as a default. A linker and dlsym therefore do not see them: a program links to
 * its runtime as it would without Stint, and only the loader binds its calls here.
 *
 * Nothing refers to this file, so a static link leaves it out. */
#include "modules/openmp/gomp.h"

#ifdef PIC
#if __has_attribute(symver)
#define WITH_VERSION(function, symbol) __attribute__((symver(symbol)))
#else
#define WITH_VERSION(function, symbol) __asm__(".symver " #function "," symbol);
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): these are types and lists of arguments.
/* The library's version script hides the names that begin with "exported_". */
#define CALL(kind, result, name, version, parameters, arguments) \
    WITH_VERSION(exported_##name, #name "@GOMP_" version) \
    EXPORT result exported_##name parameters; \
    result exported_##name parameters \
    { \
        stint_gomp_caller = __builtin_return_address(0); \
        return stint_##name arguments; \
    }
#include "modules/openmp/gomp_calls.h"
// NOLINTEND(bugprone-macro-parentheses)
#endif
