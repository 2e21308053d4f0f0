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

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define IS_SANITIZED 1
#endif
#endif
#ifndef IS_SANITIZED
#define IS_SANITIZED 0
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

/* The next two are for words of 64 bits. Compilers never fold an atomic access into an addition,
 * though on x86-64 the one instruction is just as good. */
#if defined(__x86_64__) && !IS_SANITIZED && !defined(__clang_analyzer__)
/* Adds to a word that only the calling thread changes, and publishes the sum. */
#define PUBLISH_SUM(place, amount) \
    __asm__ volatile("addq %1, %0" : "+m"(place) : "er"(amount) : "cc", "memory")
/* Adds a shared word to a variable. */
#define ADD_LOADED(sum, place) __asm__ volatile("addq %1, %0" : "+r"(sum) : "m"(place) : "cc")
#else
#define PUBLISH_SUM(place, amount) PUBLISH(place, (place) + (amount))
#define ADD_LOADED(sum, place) ((sum) += LOAD(place))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Declares a member that points to a function of a library that is loaded at run time. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define POINTER_TO(function) __typeof__(function) *function;

__extension__ typedef unsigned __int128 stint_wide;
