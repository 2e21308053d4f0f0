/* Compiler attributes, and the atomic accesses that owners and readers of a tree use. */
#pragma once

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold, noinline))
#define NOINLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define EXPORT __attribute__((visibility("default")))
/* On a declaration, this saves the hot path a load through the global offset table. */
#define HIDDEN __attribute__((visibility("hidden")))
#define WEAK __attribute__((weak, visibility("default")))
#define PRINTF_LIKE(text, arguments) __attribute__((format(printf, text, arguments)))

/* Clang's AddressSanitizer pads data even in a section of the program's choosing. */
#ifdef __clang__
#define NEVER_PADDED __attribute__((no_sanitize("address")))
#else
#define NEVER_PADDED
#endif

#ifdef STINT_DEFAULT_TLS_MODEL
#define THREAD_LOCAL __thread
#else
#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#endif

#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_RELAXED)
#define STORE(place, value) __atomic_store_n(&(place), (value), __ATOMIC_RELAXED)
#define ACQUIRE(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define PUBLISH(place, value) __atomic_store_n(&(place), (value), __ATOMIC_RELEASE)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Declares a member that points to a function of a library that is loaded at run time. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define POINTER_TO(function) __typeof__(function) *function;

__extension__ typedef unsigned __int128 stint_wide;
