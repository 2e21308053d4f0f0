#include "api/facts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "core/locks.h"
#include "core/messages.h"
#include "profile/notes.h"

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
static void put_argument(FILE *out, const char *argument)
{
    if (*argument && !strpbrk(argument, " \t\n\"'\\$`&|;<>()*?[]{}#~!")) {
        fputs(argument, out);
        return;
    }
    fputc('\'', out);
    for (; *argument; argument++) {
        if (*argument == '\'')
            fputs("'\\'", out);
        fputc(*argument, out);
    }
    fputc('\'', out);
}

static bool attach_command(struct profile *profile, uint32_t rank)
{
    char arguments[MAX_COMMAND_BYTES + 1];
    const size_t length = stint_read_process_file("cmdline", arguments, sizeof arguments);
    char *command = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&command, &size);
    if (!out)
        return false;
    for (size_t at = 0; at < length; at += strlen(arguments + at) + 1) {
        fputs(at ? " " : "", out);
        put_argument(out, arguments + at);
    }
    fputs(length == MAX_COMMAND_BYTES ? " ..." : "", out);
    const bool ok =
        fclose(out) == 0 && command && stint_notes_set(profile, NOTE_RUN, rank, "command", command);
    free(command);
    return ok;
}

bool stint_facts_attach(struct profile *profile, uint32_t rank, const struct process_report *report)
{
    struct utsname system = {0};
    struct tm began = {0};
    char date[32];
    uname(&system);
    gmtime_r(&report->began, &began);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", &began);

    bool ok = attach_command(profile, rank) &&
              stint_notes_set(profile, NOTE_RUN, rank, "clock", report->clock) &&
              stint_notes_set(profile, NOTE_RUN, rank, "date", date) &&
              stint_notes_set(profile, NOTE_RUN, rank, "library_version", PACKAGE_VERSION) &&
              stint_notes_set(profile, NOTE_HOST, rank, "", system.nodename);
    for (size_t i = 0; ok && i < report->remarks.count; i++)
        ok = stint_notes_set(profile, NOTE_REMARK, rank, report->remarks.texts[i], "");
    for (size_t i = 0; ok && i < report->mistakes.count; i++)
        ok = stint_notes_count(profile, rank, report->mistakes.all[i].text,
                               report->mistakes.all[i].count);
    stint_lock(LOCK_FACTS);
    for (size_t i = 0; ok && i < MAX_FACTS && facts[i]; i++)
        ok = stint_notes_set(profile, NOTE_FACT, rank, facts[i], value_of(facts[i]));
    stint_unlock(LOCK_FACTS);
    return ok;
}
