/* The prefixes, and names with them in front. */
#ifndef STINT_E3SM_PREFIX_H
#define STINT_E3SM_PREFIX_H

#include <stdint.h>

#include "core/joined.h"

enum { LONGEST_NAME = LONGEST_PREFIXED };

/* Each thread joins the shared prefix with its own, again whenever the shared one has changed. */
struct thread_prefix {
    uint32_t version;
    struct short_text joined;
};

extern HIDDEN uint32_t stint_prefix_version;
extern HIDDEN THREAD_LOCAL struct thread_prefix stint_thread_prefix;

/* At the end of a run, for all threads. */
void stint_prefixes_forget(void);

/* Up to `length` bytes of the name, or to a NUL. Null stays null. */
const char *stint_with_prefix(struct short_text *whole, const char *name, size_t length);

int stint_start_with_prefix(const char *name, size_t length);
int stint_stop_with_prefix(const char *name, size_t length);

/* These two trim the field first. */
int stint_start_field_with_prefix(const char *field, size_t width);
int stint_stop_field_with_prefix(const char *field, size_t width);

/* Starts or stops the region that a blank-padded field names, as Fortran has them. */
static ALWAYS_INLINE int stint_mark_field(bool starts, const char *field, size_t width)
{
    const struct thread_prefix *own = &stint_thread_prefix;
    joined_call *otherwise = starts ? stint_start_field_with_prefix : stint_stop_field_with_prefix;
    if (UNLIKELY(own->version != LOAD(stint_prefix_version)))
        return otherwise(field, width);
    return (starts ? stint_start_joined : stint_stop_joined)(field, width, &own->joined, otherwise);
}

static inline void stint_set_handle(void **handle)
{
    static const char in_use;
    const void *wanted = stint_thread_prefix.joined.length ? NULL : &in_use;
    if (handle && LOAD(*handle) != wanted) /* Threads may share it. */
        STORE(*handle, (void *)wanted);
}

#endif
