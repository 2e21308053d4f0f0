/* Regions that last to the end of a block, in C (GCC and Clang) and C++17. Not in GPTL.
 *
 *     GPTL_SCOPE("solve");
 *
 * In C++ the name is anything that converts to std::string_view, an exception ends the region too,
 * and the class gptl::scope does the same under a name of your own. The text of the name is needed
 * only at the start. In C, longjmp does not end the region.
 *
 * With GPTL_NO_SCOPES defined, scopes compile to nothing and need no library, and GPTL_SCOPE does
 * not evaluate its argument.
 */
#ifndef GPTL_SCOPE_H
#define GPTL_SCOPE_H

#ifndef GPTL_NO_SCOPES
#include "gptl.h"
#endif

#define GPTL_SCOPE_JOIN_(first, second) first##second
#define GPTL_SCOPE_VARIABLE_(number) GPTL_SCOPE_JOIN_(gptl_scope_, number)

#ifdef __cplusplus
#include <string_view>

namespace gptl
{

/* Each form has a linker name of its own, so that one program may have both. */
#ifdef GPTL_NO_SCOPES
inline namespace untimed
{
class [[maybe_unused]] scope
{
  public:
    explicit scope(std::string_view) noexcept
    {
    }
    explicit scope(const char *) noexcept
    {
    }
    scope(const scope &) = delete;
    scope &operator=(const scope &) = delete;
};
} // namespace untimed
#else
class scope
{
  public:
    [[gnu::no_instrument_function]] explicit scope(std::string_view name) noexcept
        : scope_(GPTLscope_begin(name.data(), name.size()))
    {
    }
    [[gnu::no_instrument_function]] explicit scope(const char *name) noexcept
        : scope_(GPTLscope_begin_string(name))
    {
    }
    [[gnu::no_instrument_function]] ~scope()
    {
        GPTLscope_end(scope_);
    }
    scope(const scope &) = delete;
    scope &operator=(const scope &) = delete;

  private:
    int scope_;
};
#endif

} // namespace gptl
#endif

#if defined(GPTL_NO_SCOPES)
#define GPTL_SCOPE(name) ((void)sizeof(name))
#elif defined(__cplusplus)
#define GPTL_SCOPE(name) const ::gptl::scope GPTL_SCOPE_VARIABLE_(__COUNTER__)(name)
#else
__attribute__((always_inline, no_instrument_function)) static __inline__ void
gptl_scope_end_(const int *scope)
{
    GPTLscope_end(*scope);
}

#define GPTL_SCOPE(name) \
    __attribute__((cleanup(gptl_scope_end_), unused)) const int GPTL_SCOPE_VARIABLE_( \
        __COUNTER__) = GPTLscope_begin_string(name)
#endif

#endif
