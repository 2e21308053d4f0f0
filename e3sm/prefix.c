#include "prefix.h"

#include <string.h>

#include "base/key.h"
#include "dialect.h"

uint32_t stint_prefix_version;
THREAD_LOCAL struct thread_prefix stint_thread_prefix;

static char shared[LONGEST_NAME + 1];
static uint32_t finished_runs;
static __thread struct {
    uint32_t run;
    struct short_text text;
} own;

static void add(struct short_text *whole, const char *text, size_t length)
{
    const size_t room = LONGEST_NAME - whole->length;
    const size_t taken = strnlen(text, length < room ? length : room);
    memcpy(whole->text + whole->length, text, taken);
    whole->length += (uint32_t)taken;
    whole->text[whole->length] = '\0';
}

/* A change that overlaps this copy raises the version afterwards, so the copy is made again. */
static void join_prefixes(void)
{
    struct short_text *joined = &stint_thread_prefix.joined;
    stint_thread_prefix.version = ACQUIRE(stint_prefix_version);
    for (joined->length = 0; (joined->text[joined->length] = LOAD(shared[joined->length]));)
        joined->length++;
    if (own.run == LOAD(finished_runs))
        add(joined, own.text.text, own.text.length);
}

static void share(const struct short_text *prefix)
{
    for (uint32_t i = 0; i <= prefix->length; i++)
        STORE(shared[i], prefix->text[i]);
    __atomic_fetch_add(&stint_prefix_version, 1, __ATOMIC_RELEASE);
}

void stint_prefixes_forget(void)
{
    __atomic_fetch_add(&finished_runs, 1, __ATOMIC_RELAXED);
    share(&(struct short_text){0});
}

static int set_prefix(const char *text, size_t length)
{
    struct short_text prefix = {0};
    if (!GPTLis_initialized() || stint_is_timing_disabled())
        return 0;
    if (!text)
        return stint_climate_error("cannot set a prefix that is null");
    add(&prefix, text, length);
    if (stint_openmp_is_in_region()) {
        own.run = LOAD(finished_runs);
        own.text = prefix;
    } else {
        share(&prefix);
    }
    join_prefixes();
    return 0;
}

int GPTLprefix_set(const char *prefix)
{
    return set_prefix(prefix, LONGEST_NAME);
}

int GPTLprefix_setf(const char *prefix, int length)
{
    return set_prefix(prefix, length < 0 ? 0 : (size_t)length);
}

int GPTLprefix_unset(void)
{
    return set_prefix("", 0);
}

const char *stint_with_prefix(struct short_text *whole, const char *name, size_t length)
{
    if (stint_thread_prefix.version != LOAD(stint_prefix_version))
        join_prefixes();
    *whole = stint_thread_prefix.joined;
    if (name)
        add(whole, name, length);
    return name ? whole->text : NULL;
}

int stint_start_with_prefix(const char *name, size_t length)
{
    struct short_text whole;
    return GPTLis_initialized() ? GPTLstart(stint_with_prefix(&whole, name, length)) : 0;
}

int stint_stop_with_prefix(const char *name, size_t length)
{
    struct short_text whole;
    return GPTLis_initialized() ? GPTLstop(stint_with_prefix(&whole, name, length)) : 0;
}

int stint_start_field_with_prefix(const char *field, size_t width)
{
    return stint_start_with_prefix(field, width ? stint_padded_length(field, width) : 0);
}

int stint_stop_field_with_prefix(const char *field, size_t width)
{
    return stint_stop_with_prefix(field, width ? stint_padded_length(field, width) : 0);
}
