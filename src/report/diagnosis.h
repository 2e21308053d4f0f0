/* The diagnosis is one list of findings, ranked by the time that mending each could save.
 *
 * A module adds its findings in the `diagnose` function of its description. It says what it knows,
 * and leaves it to the ranking to put causes before symptoms and to set small findings aside. */
#pragma once

#include <stdio.h>

#include "profile/profile.h"

/* doc/slow.md says what each kind means. */
enum finding_kind {
    FINDING_CUT_SHORT,
    FINDING_STARVED,
    FINDING_IO,
    FINDING_MEMORY,
    FINDING_IMBALANCE,
    FINDING_TRANSFER,
    FINDING_THREAD_IMBALANCE,
    FINDING_SERIAL,
    FINDING_GPU_IDLE,
    FINDING_OVERHEAD,
    FINDING_WARM_UP,
    FINDING_SPIKE,
    FINDING_DRIFT,
    FINDING_HOTSPOT,
    FINDING_KINDS
};

/* A cause is minor unless it costs this share of the run, and this time. */
#define LEAST_SHARE_OF_CAUSE 0.05
#define LEAST_NS_OF_CAUSE 2e7

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): initialisers rely on this order.
struct finding {
    enum finding_kind kind;
    double ns; /* The most by which the run could get shorter, in wall time. */
    /* These may be null. The host defaults to that of the rank, if the profile knows it. */
    const char *region, *function, *host;
    uint32_t rank;
    bool has_rank;
    bool is_urgent; /* It is a cause whatever it costs, such as a peak near the memory limit. */

    /* The diagnosis sets the rest. */
    const char *text;
    bool is_minor;
};

struct diagnosis {
    const struct profile *profile;
    double run_ns; /* How long the run took, as a mean over the ranks. */
    /* After the ranking, the causes come first, then the hot spots, then the minor findings. */
    struct finding *findings;
    size_t count;
    bool lacks_memory; /* A module sets this if it cannot finish. */

    /* Each finding's four texts lie here, one after another. */
    FILE *out;
    char *texts;
    size_t text_bytes;
};

/* Adds a finding, with copies of its names. The caller then writes the finding's text to the
 * returned stream, and does not close it. The text is one line of whole sentences, with no newline:
 * the cause, the place, and a next step. */
FILE *stint_finding_begin(struct diagnosis *diagnosis, struct finding finding);

/* These write parts of a finding's text. Long names are shortened, and all are made harmless. */
void stint_put_region_name(FILE *out, const struct profile *profile, const struct row *region);
void stint_put_function_name(FILE *out, const char *name);
/* Writes "rank 3 (node07)", or "rank 3" if the host is null or empty. */
void stint_put_rank(FILE *out, uint32_t rank, const char *host);
/* Writes "12.2 s (38% of the run)". */
void stint_put_cost(FILE *out, const struct diagnosis *diagnosis, double ns);

/* The first two return false when memory has run out. The caller frees the diagnosis either way. */
bool stint_diagnosis_open(struct diagnosis *diagnosis, const struct profile *profile);
/* Ends the adding, drops the symptoms that a cause explains, and puts the rest in order. */
bool stint_diagnosis_rank(struct diagnosis *diagnosis);
void stint_diagnosis_free(struct diagnosis *diagnosis);

/* Returns the word by which programs know a kind, such as "cut_short". */
const char *stint_finding_word(enum finding_kind kind);
bool stint_is_cause(const struct finding *finding);
/* Returns how long the run took, as a mean over the ranks. */
double stint_run_ns(const struct profile *profile);
