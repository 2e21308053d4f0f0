/* What the mpi module adds to the settings, the kinds, the columns and the sections. */
#include "base/description.h"
#include "format/kinds.h"
#include "gptl.h"
#include "modules/mpi/communicators.h"
#include "modules/mpi/reader.h"
#include "modules/mpi/sizes.h"
#include "modules/mpi/traffic.h"
#include "modules/mpi/transfer.h"
#include "report/findings.h"
#include "settings/options.h"

// clang-format off
static const struct setting settings[] = {
    {"GPTL_SYNC_MPI", &stint_a_switch, GPTL_OPTION(GPTLsync_mpi), .in_namelist = true,
     .outlives_run = true,
     .flag = {.name = "sync", .value = "1", .help = "time the waiting in collectives apart",
              .place = 50}},
    {"GPTL_MPI_MERGE", &stint_a_switch, .default_value = 1},
    {"GPTL_MPI_SITES", &stint_a_switch, .default_value = 1,
     .flag = {.name = "no-sites", .value = "0", .help = "do not tell MPI calls apart by their callers",
              .place = 45}},
    {"GPTL_MPI_MATRIX", &stint_a_switch,
     .flag = {.name = "matrix", .value = "1", .help = "record who sends to whom", .place = 40}},
    {0},
};
// clang-format on

static const struct kind kinds[] = {
    {.word = "mpi", .name_prefix = "MPI_", .hue = 205, .has_wall_time = true, .is_mpi = true},
    {0},
};

extern const struct block stint_mpi_blocks[];
static const size_t record_sizes[] = {sizeof(struct traffic), sizeof(struct thread_sites),
                                      sizeof(struct known_comm), 0};

const struct description stint_mpi_description = {
    .name = "mpi",
    .settings = settings,
    .sections = stint_mpi_sections,
    .blocks = stint_mpi_blocks,
    .diagnose = stint_find_transfer,
    .kinds = kinds,
    .record_sizes = record_sizes,
    .reader = &stint_mpi_reader,
};
