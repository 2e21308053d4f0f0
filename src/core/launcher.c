#include "core/launcher.h"

#include <stdlib.h>

#include "core/key.h"

static int number_in(const char *variable, int otherwise)
{
    const char *value = variable ? getenv(variable) : NULL;
    char *end = NULL;
    const long number = value ? strtol(value, &end, 10) : 0;
    return value && end != value && !*end && number >= 0 && number <= INT32_MAX ? (int)number
                                                                                : otherwise;
}

static uint64_t hash_of(const char *variable)
{
    const char *value = variable ? getenv(variable) : NULL;
    return value ? stint_hash(value, strlen(value)) : 0;
}

struct launcher stint_ask_launcher(void)
{
    static const struct {
        const char *rank, *size, *job, *step;
    } launchers[] = {
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "PMIX_NAMESPACE", NULL},
        {"PMI_RANK", "PMI_SIZE", NULL, NULL},
        {"PALS_RANKID", NULL, "PALS_APID", NULL},
        {"PMIX_RANK", NULL, "PMIX_NAMESPACE", NULL},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_JOB_ID", "SLURM_STEP_ID"},
    };
    for (size_t i = 0; i < COUNT_OF(launchers); i++) {
        const int rank = number_in(launchers[i].rank, -1);
        const int ranks = launchers[i].size ? number_in(launchers[i].size, 1) : 0;
        if (rank >= 0 && ranks != 1)
            return (struct launcher){rank, ranks,
                                     hash_of(launchers[i].job) + 3 * hash_of(launchers[i].step)};
        if (rank >= 0)
            break;
    }
    return (struct launcher){-1, 1, 0};
}
