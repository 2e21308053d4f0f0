/* Finds the rank and the job in the launchers' variables, and the launcher's daemon among the
 * process's ancestors. */
#include "base/launcher.h"

#include <stdlib.h>

#include "base/environment.h"
#include "base/key.h"
#include "base/text.h"

#define SLURM_JOB "SLURM_JOB_ID", "SLURM_STEP_ID", "SLURM_RESTART_COUNT"
#define HYDRA_DAEMON "hydra_pmi_proxy"

enum { MOST_JOB_VARIABLES = 8 };

/* The innermost launcher comes first. Only the variables that it gives to all ranks alike may name
 * the job: under Open MPI, for one, Slurm's differ between nodes. */
static const struct {
    const char *rank, *size, *job[MOST_JOB_VARIABLES];
} launchers[] = {
    {"OMPI_COMM_WORLD_RANK",
     "OMPI_COMM_WORLD_SIZE",
     {"PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports"}},
    {"PMI_RANK", "PMI_SIZE", {"I_MPI_HYDRA_UUID", "PALS_APID", "FLUX_JOB_ID", SLURM_JOB}},
    {"PALS_RANKID", NULL, {"PALS_APID"}},
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", {"FLUX_JOB_ID"}},
    {"PMIX_RANK", NULL, {"PMIX_NAMESPACE"}},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", {SLURM_JOB}},
};

static int number_in(const char *variable, int otherwise)
{
    const char *value = stint_getenv(variable);
    char *end = NULL;
    const long number = value ? strtol(value, &end, 10) : 0;
    return value && end != value && !*end && number >= 0 && number <= INT32_MAX ? (int)number
                                                                                : otherwise;
}

static uint64_t hash_with(uint64_t hash, const char *text)
{
    return text ? stint_mix(hash, stint_hash(text, strlen(text))) | 1 : hash;
}

static bool find_daemon(struct process_status *process)
{
    static const char *const daemons[] = {HYDRA_DAEMON, "mpiexec",    "mpirun",
                                          "orted",      "orterun",    "prted",
                                          "prterun",    "flux-shell", "slurmstepd"};
    if (!stint_process_status(THIS_PROCESS, process))
        return false;
    while (stint_process_ascend(process))
        for (size_t i = 0; i < COUNT_OF(daemons); i++)
            if (stint_begins_with(process->name, daemons[i]))
                return true;
    return false;
}

/* Hydra puts no name for the job in the environment. But its daemons on all nodes are told the
 * address at which mpiexec listens, and the number of the group of processes. */
static uint64_t hydra_job(uint32_t daemon)
{
    char arguments[2048];
    const size_t length = stint_process_arguments(daemon, arguments, sizeof arguments);
    uint64_t job = 0;
    for (const char *word = arguments; word < arguments + length;) {
        const char *next = word + strlen(word) + 1;
        if (next < arguments + length &&
            (strcmp(word, "--control-port") == 0 || (job && strcmp(word, "--pgid") == 0)))
            job = hash_with(job, next);
        word = next;
    }
    return job;
}

static void identify_job(struct launcher *launcher, const char *const *variables)
{
    struct process_status daemon;
    if (find_daemon(&daemon)) {
        launcher->daemon = daemon.mark;
        if (strcmp(daemon.name, HYDRA_DAEMON) == 0)
            launcher->job = hydra_job(daemon.mark.pid);
    }
    if (launcher->job)
        return;
    for (size_t i = 0; i < MOST_JOB_VARIABLES && variables[i]; i++)
        launcher->job = hash_with(launcher->job, stint_getenv(variables[i]));
}

struct launcher stint_ask_launcher(void)
{
    for (size_t i = 0; i < COUNT_OF(launchers); i++) {
        struct launcher launcher = {.rank = number_in(launchers[i].rank, -1)};
        if (launcher.rank < 0)
            continue;
        launcher.ranks = launchers[i].size ? number_in(launchers[i].size, 1) : 0;
        if (launcher.ranks == 1)
            break;
        identify_job(&launcher, launchers[i].job);
        return launcher;
    }
    return (struct launcher){.rank = -1, .ranks = 1};
}
