# Each folder adds its files to these lists.
# In both the library and the command.
shared_sources =
# In the library alone.
library_sources =
# In the command alone.
command_sources =
# The part of the command that the tests of verdicts link.
verdict_sources =
# The processor's counter, which the tests replace.
counter_sources =
# These pairs are for builds with and without a part.
papi_sources =
no_papi_sources =
libdw_sources =
no_libdw_sources =
mpi_sources =
no_mpi_sources =
# The MPI wrappers, and the libraries that hold or load them.
wrapper_sources =
fortran_wrapper_sources =
binding_sources =
entry_sources =
default_mpi_sources =
# The library that Kokkos loads as its tool.
kokkos_tool_sources =

include src/api/Sources.inc
include src/base/Sources.inc
include src/cli/Sources.inc
include src/cli/commands/Sources.inc
include src/cli/compare/Sources.inc
include src/cli/exports/Sources.inc
include src/core/Sources.inc
include src/format/Sources.inc
include src/io/Sources.inc
include src/io/climate_text/Sources.inc
include src/io/gptl_text/Sources.inc
include src/io/json/Sources.inc
include src/io/raw/Sources.inc
include src/io/runs/Sources.inc
include src/modules/Sources.inc
include src/modules/events/Sources.inc
include src/modules/events/papi/Sources.inc
include src/modules/functions/Sources.inc
include src/modules/gpu/Sources.inc
include src/modules/health/Sources.inc
include src/modules/hotspots/Sources.inc
include src/modules/kokkos/Sources.inc
include src/modules/mpi/Sources.inc
include src/modules/mpi/entries/Sources.inc
include src/modules/mpi/wrappers/Sources.inc
include src/modules/openmp/Sources.inc
include src/modules/rescue/Sources.inc
include src/modules/sites/Sources.inc
include src/modules/steps/Sources.inc
include src/modules/trace/Sources.inc
include src/modules/waiting/Sources.inc
include src/profile/Sources.inc
include src/report/Sources.inc
include src/session/Sources.inc
include src/settings/Sources.inc
include src/symbols/Sources.inc
