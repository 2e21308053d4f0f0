/* Keeps the user's facts, and gathers the notes on the command, the host and the processor. */
#include "session/facts.h"

#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>
#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "base/environment.h"
#include "base/locks.h"
#include "base/messages.h"
#include "base/processors.h"
#include "base/world.h"
#include "session/module.h"

enum { MAX_FACTS = 1024, MAX_FACT_BYTES = 4096, MAX_COMMAND_BYTES = 4096 };
enum { GIVEN_FACT_BYTES = 2 * MAX_FACT_BYTES + 2, MAX_MODEL_BYTES = 128 };

/* Each fact is a terminated key followed by its value. */
static char *facts[MAX_FACTS];

int stint_facts_set(const char *key, const char *value)
{
    if (!key || !*key || !value)
        return stint_error("cannot set a fact without a key and a value");
    if (strnlen(key, MAX_FACT_BYTES + 1) > MAX_FACT_BYTES ||
        strnlen(value, MAX_FACT_BYTES + 1) > MAX_FACT_BYTES)
        return stint_error(
            "cannot set the fact \"%.60s\": a key or value may have %d bytes at most", key,
            MAX_FACT_BYTES);
    char *fact = NULL;
    if (asprintf(&fact, "%s%c%s", key, '\0', value) < 0)
        return stint_error("cannot set the fact \"%s\": out of memory", key);

    stint_lock(LOCK_FACTS);
    size_t i = 0;
    while (i < MAX_FACTS && facts[i] && strcmp(facts[i], key) != 0)
        i++;
    free(i < MAX_FACTS ? facts[i] : fact);
    if (i < MAX_FACTS)
        facts[i] = fact;
    stint_unlock(LOCK_FACTS);
    if (i == MAX_FACTS)
        return stint_error("cannot set the fact \"%s\": a run may have %d at most", key, MAX_FACTS);
    return 0;
}

void stint_facts_forget(void)
{
    stint_lock(LOCK_FACTS);
    for (size_t i = 0; i < MAX_FACTS && facts[i]; i++) {
        free(facts[i]);
        facts[i] = NULL;
    }
    stint_unlock(LOCK_FACTS);
}

/* Appends an argument, quoted as a shell would need it, and returns the new end. */
static char *put_argument(char *out, const char *argument)
{
    if (*argument && !strpbrk(argument, " \t\n\"'\\$`&|;<>()*?[]{}#~!"))
        return stpcpy(out, argument);
    *out++ = '\'';
    for (; *argument; argument++) {
        out = stpcpy(out, *argument == '\'' ? "'\\'" : "");
        *out++ = *argument;
    }
    return stpcpy(out, "'");
}

/* Returns the process's command line in a static buffer. Hold LOCK_FACTS. */
static const char *command_line(void)
{
    static char arguments[MAX_COMMAND_BYTES + 1];
    static char command[4 * sizeof arguments + sizeof " ..."];
    const size_t length = stint_read_process_file("cmdline", arguments, sizeof arguments);
    char *end = command;
    for (size_t at = 0; at < length; at += strlen(arguments + at) + 1)
        end = put_argument(stpcpy(end, at ? " " : ""), arguments + at);
    stpcpy(end, length == MAX_COMMAND_BYTES ? " ..." : "");
    return command;
}

static bool visit_modules(note_visitor *visit, void *context)
{
    for (size_t i = 0; ACQUIRE(stint_modules[i]); i++)
        if (stint_modules[i]->visit_notes && !stint_modules[i]->visit_notes(visit, context))
            return false;
    return true;
}

#if defined(__x86_64__)
/* The processor is asked directly, since many kernels wake every core to fill /proc/cpuinfo. */
static void find_processor(char model[MAX_MODEL_BYTES])
{
    unsigned words[13] = {0};
    for (size_t i = 0; i < 3; i++)
        __get_cpuid(0x80000002U + (unsigned)i, &words[4 * i], &words[4 * i + 1], &words[4 * i + 2],
                    &words[4 * i + 3]);
    const char *brand = (const char *)words;
    snprintf(model, MAX_MODEL_BYTES, "%s", brand + strspn(brand, " "));
}
#else
/* POWER names its model, and Arm gives the numbers of the maker and the part. */
static void find_processor(char model[MAX_MODEL_BYTES])
{
    static const char *const keys[] = {"\nmodel name\t", "\ncpu\t", "\nCPU implementer\t",
                                       "\nCPU part\t"};
    char text[2048] = "";
    if (STINT_USE_PROC)
        stint_read_small_file("/proc/cpuinfo", text, sizeof text);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *line = strstr(text, keys[i]);
        const char *value = line ? strstr(line, ": ") : NULL;
        const size_t used = strlen(model);
        if (value)
            snprintf(model + used, MAX_MODEL_BYTES - used, "%s%.*s", used ? " " : "",
                     (int)strcspn(value + 2, "\n"), value + 2);
    }
}
#endif

/* Notes the processor's model, which is looked up only once. Hold LOCK_FACTS. */
static bool visit_processor(note_visitor *visit, void *context)
{
    static char model[MAX_MODEL_BYTES];
    if (!*model)
        find_processor(model);
    for (size_t length = strlen(model); length && model[length - 1] == ' '; length--)
        model[length - 1] = '\0';
    return !*model || visit(context, NOTE_RUN, "processor", model);
}

/* The count of processors is a separate note from their numbers, which differ between ranks and
 * between equal jobs on shared nodes. Hold LOCK_FACTS. */
static bool visit_binding(note_visitor *visit, void *context)
{
    static struct processors allowed;
    static char list[MAX_FACT_BYTES];
    if (sched_getaffinity(0, sizeof allowed.bits, allowed.bits) != 0)
        return true;
    char binding[64];
    snprintf(binding, sizeof binding, "%u of %ld processors",
             stint_processors_list(&allowed, list, sizeof list), sysconf(_SC_NPROCESSORS_ONLN));
    return visit(context, NOTE_RUN, "binding", binding) &&
           visit(context, NOTE_RUN, "cpu_list", list);
}

static bool visit_openmp_settings(note_visitor *visit, void *context)
{
    bool ok = true;
    for (char **entry = environ; ok && entry && *entry; entry++) {
        char name[64];
        const size_t length = strspn(*entry, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
        if (strncmp(*entry, "OMP_", 4) != 0 || (*entry)[length] != '=' || length >= sizeof name)
            continue;
        snprintf(name, sizeof name, "%.*s", (int)length, *entry);
        ok = visit(context, NOTE_RUN, name, *entry + length + 1);
    }
    return ok;
}

static bool visit_surroundings(note_visitor *visit, void *context)
{
    const int saved_errno = errno;
    const char *mpi = stint_world_library();
    const bool ok = (!mpi || visit(context, NOTE_RUN, "mpi_library", mpi)) &&
                    visit_processor(visit, context) && visit_binding(visit, context) &&
                    visit_openmp_settings(visit, context);
    errno = saved_errno;
    return ok;
}

/* GPTL_FACTS holds KEY=VALUE with commas between, and a backslash makes the next character plain.
 * Takes one off the list, and returns its value, or null if it is no fact. */
static const char *take_fact(const char **list, char fact[GIVEN_FACT_BYTES])
{
    const char *at = *list;
    const char *value = NULL;
    size_t length = 0;
    for (; *at && *at != ','; at++) {
        const bool ends_key = *at == '=' && !value;
        at += at[0] == '\\' && at[1];
        if (length == GIVEN_FACT_BYTES)
            continue;
        fact[length++] = (char)(ends_key ? '\0' : *at);
        value = ends_key ? fact + length : value;
    }
    *list = at + strspn(at, ", ");
    if (length == GIVEN_FACT_BYTES)
        return NULL;
    fact[length] = '\0';
    return *fact ? value : NULL;
}

/* The facts of GPTL_FACTS come last, since the environment overrides the program. Hold
 * LOCK_FACTS. */
static bool visit_given_facts(note_visitor *visit, void *context)
{
    static char fact[GIVEN_FACT_BYTES];
    bool ok = true;
    for (const char *list = stint_getenv("GPTL_FACTS"); ok && list && *list;) {
        const char *value = take_fact(&list, fact);
        ok = value ? visit(context, NOTE_FACT, fact, value)
                   : visit(context, NOTE_REMARK,
                           "a part of GPTL_FACTS is ignored: it should be KEY=VALUE, of 8 KiB at "
                           "most, with a backslash before any comma",
                           "");
    }
    return ok;
}

bool stint_facts_visit(const char *clock, const struct diagnostics *remarks, note_visitor *visit,
                       void *context)
{
    struct utsname system = {0};
    uname(&system);
    stint_lock(LOCK_FACTS);
    bool ok = visit(context, NOTE_RUN, "command", command_line()) &&
              visit(context, NOTE_RUN, "clock", clock) &&
              visit(context, NOTE_RUN, "library_version", PACKAGE_VERSION) &&
              visit(context, NOTE_HOST, "", system.nodename) && visit_modules(visit, context) &&
              visit_surroundings(visit, context);
    for (size_t i = 0; ok && i < remarks->count; i++)
        ok = visit(context, NOTE_REMARK, remarks->all[i].text, "");
    for (size_t i = 0; ok && i < MAX_FACTS && facts[i]; i++)
        ok = visit(context, NOTE_FACT, facts[i], facts[i] + strlen(facts[i]) + 1);
    ok = ok && visit_given_facts(visit, context);
    stint_unlock(LOCK_FACTS);
    return ok;
}

static bool attach(void *own, enum note_kind kind, const char *key, const char *value)
{
    struct profile *profile = own;
    return stint_notes_set(profile, kind, profile->lowest_rank, key, value);
}

bool stint_facts_attach(struct profile *profile, const struct process_report *report)
{
    bool ok = stint_notes_set_date(profile, report->began) &&
              stint_facts_visit(report->clock, &report->remarks, attach, profile);
    for (size_t i = 0; ok && i < report->mistakes.count; i++)
        ok = stint_notes_count(profile, profile->lowest_rank, report->mistakes.all[i].text,
                               report->mistakes.all[i].count);
    return ok;
}
