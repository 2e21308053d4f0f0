/* This file reads a run's conditions from its profile, and says how those of two runs differ. */
#include "cli/compare/conditions.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/compare/one_tree.h"
#include "modules/steps/series.h"
#include "profile/notes.h"

static char *run_note(const struct profile *profile, const char *key)
{
    const char *value = stint_notes_get(profile, NOTE_RUN, key);
    return value ? text_of("%s", value) : NULL;
}

static char *listed_notes(const struct profile *profile, enum note_kind kind, const char *prefix)
{
    char *list = NULL;
    const struct notes notes = stint_notes_of(profile);
    for (const struct note *note = notes.all; note < notes.all + notes.count; note++)
        if (note->kind == kind && stint_begins_with(note->key, prefix))
            append_text(&list, ", ", text_of("%s=%s", note->key, note->value));
    return list;
}

/* The program's folder is left out, since each build of it may lie in another. */
static void split_command(const char *command, struct conditions *conditions)
{
    const bool is_quoted = *command == '\'';
    const char *name = command + is_quoted;
    const char *end = name + strcspn(name, is_quoted ? "'" : " ");
    const char *slash = memrchr(name, '/', (size_t)(end - name));
    name = slash ? slash + 1 : name;
    const char *arguments = end + strcspn(end, " ");
    conditions->values[CONDITION_PROGRAM] = text_of("%.*s", (int)(end - name), name);
    conditions->values[CONDITION_ARGUMENTS] = text_of("%s", *arguments ? arguments + 1 : "none");
}

struct conditions conditions_of(const struct profile *profile)
{
    struct conditions conditions = {.facts = listed_notes(profile, NOTE_FACT, ""),
                                    .date = run_note(profile, "date"),
                                    .has_one_tree = has_one_tree(profile)};
    char **values = conditions.values;
    const char *command = stint_notes_get(profile, NOTE_RUN, "command");
    values[CONDITION_RANKS] = text_of("%" PRIu64, profile->total[TOTAL_RANKS]);
    if (stint_steps_of(profile))
        values[CONDITION_STEPS] = text_of("%" PRIu64, stint_steps_of(profile)->steps);
    if (command && *command) {
        split_command(command, &conditions);
        values[CONDITION_THREADS] = text_of("%" PRIu32, profile->threads_on_lowest_rank);
    }
    values[CONDITION_PROCESSOR] = run_note(profile, "processor");
    values[CONDITION_MPI_LIBRARY] = run_note(profile, "mpi_library");
    values[CONDITION_BINDING] = run_note(profile, "binding");
    /* A profile that is too old to have a binding does not tell the settings either. */
    if (values[CONDITION_BINDING]) {
        char *settings = listed_notes(profile, NOTE_RUN, "OMP_");
        values[CONDITION_OPENMP] = settings ? settings : text_of("none");
    }
    return conditions;
}

void conditions_free(struct conditions *conditions)
{
    for (int kind = 0; kind < CONDITION_KINDS; kind++)
        free(conditions->values[kind]);
    free(conditions->facts);
    free(conditions->date);
}

static bool are_different(const char *one, const char *other)
{
    return one && other && strcmp(one, other) != 0;
}

char *difference_in(enum condition kind, const struct conditions *before,
                    const struct conditions *after)
{
    static const char *const names[CONDITION_KINDS] = {
        [CONDITION_RANKS] = "the number of ranks",   [CONDITION_THREADS] = "the threads per rank",
        [CONDITION_STEPS] = "the number of steps",   [CONDITION_PROGRAM] = "the program",
        [CONDITION_ARGUMENTS] = "the arguments",     [CONDITION_PROCESSOR] = "the processor",
        [CONDITION_MPI_LIBRARY] = "the MPI library", [CONDITION_BINDING] = "the binding",
        [CONDITION_OPENMP] = "the OpenMP settings"};
    if (!are_different(before->values[kind], after->values[kind]))
        return NULL;
    if (kind == CONDITION_THREADS && before->has_one_tree != after->has_one_tree &&
        !are_different(before->values[CONDITION_OPENMP], after->values[CONDITION_OPENMP]))
        return NULL;
    return text_of("%s (%s, then %s)", names[kind], before->values[kind], after->values[kind]);
}

char *differences(const struct conditions *before, const struct conditions *after)
{
    char *list = NULL;
    for (int kind = 0; kind < CONDITION_KINDS; kind++) {
        char *difference = difference_in((enum condition)kind, before, after);
        if (difference)
            append_text(&list, ", ", difference);
    }
    return list;
}

char *why_incomplete(const struct loaded_run *run)
{
    const struct profile *profile = &run->profile;
    const uint64_t missing = profile->total[TOTAL_MISSING_RANKS];
    if (run->is_snapshot)
        return text_of("had not ended");
    if (profile->total[TOTAL_RANKS_CUT_SHORT])
        return text_of("was cut short");
    return missing ? text_of("lacks %" PRIu64 " of its %" PRIu64 " ranks", missing,
                             missing + profile->total[TOTAL_RANKS])
                   : NULL;
}
