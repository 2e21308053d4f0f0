#include "api/facts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "core/locks.h"
#include "core/messages.h"
#include "profile/notes.h"
#include "report/step_findings.h"
#include "report/throughput.h"

enum { MAX_FACTS = 1024, MAX_FACT_BYTES = 4096, MAX_COMMAND_BYTES = 4096 };

/* Each is a key and a value, one after the other. */
static char *facts[MAX_FACTS];

static const char *value_of(const char *fact)
{
    return fact + strlen(fact) + 1;
}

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

/* Quoted as a shell would need it. */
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

/* Hold LOCK_FACTS. */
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

static bool visit_step_settings(note_visitor *visit, void *context)
{
    const char *region = getenv("GPTL_STEP_REGION");
    const char *length = getenv("GPTL_STEP_LENGTH");
    return (!region || !*region || visit(context, NOTE_RUN, STEP_REGION_NOTE, region)) &&
           (!length || !(stint_parse_step_length(length) > 0) ||
            visit(context, NOTE_RUN, STEP_LENGTH_NOTE, length));
}

bool stint_facts_visit(const char *clock, const struct remarks *remarks, note_visitor *visit,
                       void *context)
{
    struct utsname system = {0};
    uname(&system);
    stint_lock(LOCK_FACTS);
    bool ok = visit(context, NOTE_RUN, "command", command_line()) &&
              visit(context, NOTE_RUN, "clock", clock) &&
              visit(context, NOTE_RUN, "library_version", PACKAGE_VERSION) &&
              visit(context, NOTE_HOST, "", system.nodename) && visit_step_settings(visit, context);
    for (size_t i = 0; ok && i < remarks->count; i++)
        ok = visit(context, NOTE_REMARK, remarks->texts[i], "");
    for (size_t i = 0; ok && i < MAX_FACTS && facts[i]; i++)
        ok = visit(context, NOTE_FACT, facts[i], value_of(facts[i]));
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
