/* This file collects findings, and ranks them so that causes come before their symptoms. */
#include "report/diagnosis.h"

#include <stdlib.h>

#include "base/description.h"
#include "base/text.h"
#include "format/demangle.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "report/findings.h"
#include "report/units.h"

#define LEAST_SHARE_OF_SYMPTOM 0.8
#define BIT(kind) (1U << (kind))

enum {
    WAITING = BIT(FINDING_IMBALANCE) | BIT(FINDING_THREAD_IMBALANCE) | BIT(FINDING_GPU_IDLE),
    UNEVEN_STEPS = BIT(FINDING_WARM_UP) | BIT(FINDING_SPIKE) | BIT(FINDING_DRIFT)
};

static const struct {
    const char *word;
    unsigned symptoms;     /* The kinds of finding that it can bring about. */
    bool delays_all_ranks; /* Its symptoms may show on any rank. */
} kinds[FINDING_KINDS] = {
    [FINDING_CUT_SHORT] = {.word = "cut_short"},
    [FINDING_STARVED] = {"starved",
                         WAITING | UNEVEN_STEPS | BIT(FINDING_TRANSFER) | BIT(FINDING_SERIAL),
                         true},
    [FINDING_IO] = {"io", .symptoms = WAITING | UNEVEN_STEPS | BIT(FINDING_SERIAL)},
    [FINDING_MEMORY] = {"memory", .symptoms = WAITING | UNEVEN_STEPS},
    [FINDING_IMBALANCE] = {.word = "imbalance"},
    [FINDING_TRANSFER] = {.word = "transfer"},
    [FINDING_THREAD_IMBALANCE] = {.word = "thread_imbalance"},
    [FINDING_SERIAL] = {.word = "serial"},
    [FINDING_GPU_IDLE] = {.word = "gpu_idle"},
    [FINDING_OVERHEAD] = {.word = "overhead"},
    [FINDING_WARM_UP] = {.word = "warm_up"},
    [FINDING_SPIKE] = {.word = "spike"},
    [FINDING_DRIFT] = {.word = "drift"},
    [FINDING_HOTSPOT] = {.word = "hotspot"},
};

const char *stint_finding_word(enum finding_kind kind)
{
    return kinds[kind].word;
}

double stint_run_ns(const struct profile *profile)
{
    const uint64_t ranks = profile->total[TOTAL_RANKS];
    double run_ns = ranks ? stint_whole_ns(profile) / (double)ranks : 0;
    for (const struct description *const *module = stint_descriptions; *module; module++) {
        const double ns = (*module)->run_ns ? (*module)->run_ns(profile) : 0;
        run_ns = ns > run_ns ? ns : run_ns;
    }
    return run_ns;
}

bool stint_diagnosis_open(struct diagnosis *diagnosis, const struct profile *profile)
{
    *diagnosis = (struct diagnosis){.profile = profile, .run_ns = stint_run_ns(profile)};
    diagnosis->out = open_memstream(&diagnosis->texts, &diagnosis->text_bytes);
    return diagnosis->out != NULL;
}

void stint_diagnosis_free(struct diagnosis *diagnosis)
{
    if (diagnosis->out)
        fclose(diagnosis->out);
    free(diagnosis->findings);
    free(diagnosis->texts);
}

FILE *stint_finding_begin(struct diagnosis *diagnosis, struct finding finding)
{
    struct finding *findings =
        realloc(diagnosis->findings, (diagnosis->count + 1) * sizeof finding);
    diagnosis->lacks_memory |= !findings;
    if (!findings)
        return diagnosis->out;
    if (!finding.host && finding.has_rank)
        finding.host = stint_notes_host(diagnosis->profile, finding.rank);
    const char *const names[] = {finding.region, finding.function, finding.host};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        fprintf(diagnosis->out, "%c%s", '\0', names[i] ? names[i] : "");
    fputc('\0', diagnosis->out);
    finding.ns = finding.ns > 0 ? finding.ns : 0;
    findings[diagnosis->count++] = finding;
    diagnosis->findings = findings;
    return diagnosis->out;
}

/* The stream may move its texts until it is closed, so the findings point to them only then. */
static void attach_texts(struct diagnosis *diagnosis)
{
    const char *at = diagnosis->texts;
    for (size_t i = 0; i < diagnosis->count; i++) {
        struct finding *finding = &diagnosis->findings[i];
        const char **const texts[] = {&finding->region, &finding->function, &finding->host,
                                      &finding->text};
        for (size_t k = 0; k < COUNT_OF(texts); k++) {
            at += strlen(at) + 1;
            *texts[k] = *at || texts[k] == &finding->text ? at : NULL;
        }
    }
}

bool stint_is_cause(const struct finding *finding)
{
    return !finding->is_minor && finding->kind != FINDING_HOTSPOT;
}

static bool is_minor(const struct finding *finding, double run_ns)
{
    return finding->kind != FINDING_CUT_SHORT && finding->kind != FINDING_HOTSPOT &&
           !finding->is_urgent &&
           (finding->ns < LEAST_SHARE_OF_CAUSE * run_ns || finding->ns < LEAST_NS_OF_CAUSE);
}

/* A delay makes others wait no longer than it lasts, so a longer wait has another cause too. */
static bool explains(const struct finding *cause, const struct finding *symptom)
{
    const bool is_elsewhere = !kinds[cause->kind].delays_all_ranks && cause->has_rank &&
                              symptom->has_rank && cause->rank != symptom->rank;
    return (kinds[cause->kind].symptoms & BIT(symptom->kind)) && stint_is_cause(cause) &&
           !is_elsewhere && cause->ns >= LEAST_SHARE_OF_SYMPTOM * symptom->ns;
}

/* No cause is also a symptom, so the order of dropping does not matter. */
static void drop_symptoms(struct diagnosis *diagnosis)
{
    struct finding *findings = diagnosis->findings;
    for (size_t i = diagnosis->count; i-- > 0;) {
        bool is_explained = false;
        for (size_t k = 0; k < diagnosis->count; k++)
            is_explained |= explains(&findings[k], &findings[i]);
        if (is_explained)
            findings[i] = findings[--diagnosis->count];
    }
}

static unsigned tier_of(const struct finding *finding)
{
    if (finding->kind == FINDING_CUT_SHORT)
        return 0;
    return stint_is_cause(finding) ? 1 : 2 + finding->is_minor;
}

/* Of equal findings, the one that was added first has the earlier text. */
static int by_cost(const void *a, const void *b)
{
    const struct finding *first = a;
    const struct finding *second = b;
    if (tier_of(first) != tier_of(second))
        return stint_order_of(tier_of(first), tier_of(second));
    if (first->ns != second->ns)
        return first->ns < second->ns ? 1 : -1;
    if (first->kind != second->kind)
        return stint_order_of(first->kind, second->kind);
    return stint_order_of((uintptr_t)first->text, (uintptr_t)second->text);
}

bool stint_diagnosis_rank(struct diagnosis *diagnosis)
{
    diagnosis->lacks_memory |= ferror(diagnosis->out) != 0;
    diagnosis->lacks_memory |= fclose(diagnosis->out) != 0 || !diagnosis->texts;
    diagnosis->out = NULL;
    if (diagnosis->lacks_memory)
        diagnosis->count = 0;
    attach_texts(diagnosis);
    for (size_t i = 0; i < diagnosis->count; i++)
        diagnosis->findings[i].is_minor = is_minor(&diagnosis->findings[i], diagnosis->run_ns);
    drop_symptoms(diagnosis);
    if (diagnosis->count)
        qsort(diagnosis->findings, diagnosis->count, sizeof *diagnosis->findings, by_cost);
    return !diagnosis->lacks_memory;
}

void stint_put_function_name(FILE *out, const char *name)
{
    const struct name_parts parts = stint_name_parts(name);
    stint_put_cut_text(out, parts.parameters ? parts.brief : name, NAME_COLUMNS_IN_FINDINGS);
}

/* A C++ name that fits keeps its parameters, since they may be all that tells it from another. */
void stint_put_region_name(FILE *out, const struct profile *profile, const struct row *region)
{
    const char *name = stint_profile_text(profile, region->name);
    if (stint_kind(region->kind)->has_cxx_names && strlen(name) > NAME_COLUMNS_IN_FINDINGS)
        stint_put_function_name(out, name);
    else
        stint_put_cut_text(out, name, NAME_COLUMNS_IN_FINDINGS);
}

void stint_put_rank(FILE *out, uint32_t rank, const char *host)
{
    fprintf(out, "rank %u", rank);
    if (!host || !*host)
        return;
    fputs(" (", out);
    stint_put_text(out, host);
    fputc(')', out);
}

void stint_put_cost(FILE *out, const struct diagnosis *diagnosis, double ns)
{
    fputs(stint_duration(ns).text, out);
    if (ns <= diagnosis->run_ns && diagnosis->run_ns > 0)
        fprintf(out, " (%.0f%% of the run)", 100 * ns / diagnosis->run_ns);
}
