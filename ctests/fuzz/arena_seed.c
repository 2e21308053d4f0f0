/* Leaves an arena with a little of everything in it, and a packet of each kind. */
#include <signal.h>

#include "core/counter.h"
#include "core/names.h"
#include "core/threads.h"
#include "format/metrics.h"
#include "fuzz.h"
#include "gptl.h"
#include "modules/gpu/accounting.h"
#include "modules/mpi/communicators.h"
#include "modules/mpi/traffic.h"
#include "profile/pack.h"
#include "session/capture.h"
#include "session/life.h"
#include "session/print.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier)
void __cyg_profile_func_enter(void *function, void *site);

static size_t unwind(struct stack_route *route, const void *callers[MAX_CALLERS])
{
    callers[0] = route->origin.return_address;
    return 1;
}

/* The run ends within this call, so that the reader has an envelope to put into words. */
static void block_in_mpi(void)
{
    static struct mpi_function function = {"MPI_Recv", 0};
    stint_sites_use(unwind);
    stint_comms_begin(&(struct mpi_constants){-1, -1, -2, 1, 1});
    stint_comms_set(
        &(struct known_comm){.key = 7, .fortran_key = 7, .size = 2, .world_ranks = {3, 1}});
    struct traffic *entered =
        stint_call_enter(&function, (struct call_origin){&function, __builtin_return_address(0)});
    entered->site.envelopes[0] = (struct envelope){ENVELOPE_FROM, 7, 0, 5};
}

static void work(void)
{
    static struct mpi_function function = {"MPI_Send", 0};
    GPTLstart("outer");
    GPTLstart("missed");
    GPTLstartstop_val("given", 2);
    injected_ns += 5000;
    injected_ticks += 10000;
    stint_traffic_add(stint_call_leave(&function, stint_call_enter(&function, NO_ORIGIN)), SENT,
                      100);
    for (unsigned metric = 0; metric < FIXED_METRICS; metric++)
        stint_metric_use(metric);
    stint_gpu_set_accounting(true);
    stint_gpu_record(
        &(struct gpu_work){.ticket = stint_gpu_ticket(stint_self, stint_self->top),
                           .name = stint_name_make("", "kernel", stint_kind_from_word("gpu"))->id,
                           .start_ns = 1,
                           .end_ns = 9,
                           .is_kernel = true});
    for (int step = 0; step < 20; step++) {
        injected_ticks += 100;
        GPTLstep();
    }
    GPTLstop("outer");
    GPTLstart("open");
}

int main(void)
{
    struct process_report report;
    struct profile profile;
    setenv("GPTL_EVENTS", "thread_cpu_time", 1);
    setenv("GPTL_STEP_BINS", "16", 1);
    stint_life_watch();
    work();
    GPTLinitialize();
    GPTLset_fact("key", "value");
    work();
    __cyg_profile_func_enter(&report, __builtin_return_address(0));
    block_in_mpi();
    REQUIRE(stint_capture_report(&report) == 0 &&
            stint_profile_of_report(&report, 0, &profile) == 0);
    struct packet packet = stint_profile_pack(&profile);
    write_input("packets/profile", packet.bytes, packet.size);
    free(packet.bytes);
    packet = stint_snapshot_pack(&report.snapshot);
    write_input("packets/snapshot", packet.bytes, packet.size);
    free(packet.bytes);
    GPTLpr_file("reports/process");
    REQUIRE(freopen("reports/summary", "w", stdout) && stint_write_summary_text(stdout, &profile) &&
            fflush(stdout) == 0);
    stint_print_climate_process((struct target){"reports/climate", false},
                                (struct climate_style){true, true, false});
    stint_summarise_climate_alone((struct target){"reports/climate_stats", false},
                                  (struct climate_style){true, true, false});
    return raise(SIGTERM);
}
