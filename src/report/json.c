/* timing.json, as doc/profile-format.md describes it. A row takes one line. */
#include "report/json_metrics.h"
#include "report/json_values.h"
#include "report/writers.h"

enum { FORMAT_VERSION = 1 };

static void put_notes(FILE *out, const struct profile *profile, enum note_kind kind,
                      const char *before_first)
{
    const char *before = before_first;
    for (uint32_t i = 0; i < profile->note_count; i++) {
        const struct note *note = &profile->notes[i];
        const char *key = stint_profile_text(profile, note->key);
        const char *value = stint_profile_text(profile, note->value);
        if (note->kind != kind)
            continue;
        if (kind == NOTE_RUN) {
            stint_json_string(out, before, key);
            stint_json_string(out, ": ", value);
        } else {
            fputs(before, out);
            stint_json_integer(out, "{\"rank\": ", note->rank);
            if (kind == NOTE_FACT)
                stint_json_string(out, ", \"key\": ", key);
            if (kind == NOTE_REMARK)
                stint_json_string(out, ", \"text\": ", key);
            else
                stint_json_string(out, kind == NOTE_FACT ? ", \"value\": " : ", \"host\": ", value);
            fputc('}', out);
        }
        before = ",\n  ";
    }
}

static void put_run(FILE *out, const struct profile *profile)
{
    static const char *const totals[TOTAL_KINDS] = {
        [TOTAL_RANKS] = "\n  \"ranks\": ",
        [TOTAL_MISSING_RANKS] = ",\n  \"missing_ranks\": ",
        [TOTAL_THREADS] = ",\n  \"threads\": ",
        [TOTAL_ERRORS] = ",\n  \"errors\": ",
        [TOTAL_WARNINGS] = ",\n  \"warnings\": ",
        [TOTAL_RANKS_WITH_CPU_TIME] = ",\n  \"ranks_with_cpu_time\": ",
        [TOTAL_RANKS_WITH_WRAPPERS] = ",\n  \"ranks_with_mpi_wrappers\": ",
        [TOTAL_RANKS_WITH_HOOKS] = ",\n  \"ranks_with_function_hooks\": ",
        [TOTAL_RANKS_WITH_GPU] = ",\n  \"ranks_with_gpu\": ",
        [TOTAL_GPU_FAULTS + GPU_DROPPED] = ",\n  \"gpu_dropped_records\": ",
        [TOTAL_GPU_FAULTS + GPU_UNTIMED] = ",\n  \"gpu_untimed_records\": ",
        [TOTAL_GPU_FAULTS + GPU_UNATTRIBUTED] = ",\n  \"gpu_unattributed_records\": ",
        [TOTAL_GPU_FAULTS + GPU_LATE] = ",\n  \"gpu_late_records\": ",
        [TOTAL_GPU_FAULTS + GPU_CUT_BUFFERS] = ",\n  \"gpu_cut_buffers\": ",
        [TOTAL_GPU_FAULTS + GPU_HELD_BUFFERS] = ",\n  \"gpu_held_buffers\": ",
    };
    fputs(",\n\"run\": {", out);
    for (int i = 0; i < TOTAL_KINDS; i++)
        if (i < TOTAL_GPU_FAULTS || profile->total[TOTAL_RANKS_WITH_GPU])
            stint_json_integer(out, totals[i], profile->total[i]);
    stint_json_integer(out, ",\n  \"lowest_rank\": ", profile->lowest_rank);
    stint_json_integer(out, ",\n  \"threads_on_lowest_rank\": ", profile->threads_on_lowest_rank);
    put_notes(out, profile, NOTE_RUN, ",\n  ");
    fputs("\n},\n\"facts\": [", out);
    put_notes(out, profile, NOTE_FACT, "\n  ");
    fputs("\n],\n\"remarks\": [", out);
    put_notes(out, profile, NOTE_REMARK, "\n  ");
    fputs("\n],\n\"hosts\": [", out);
    put_notes(out, profile, NOTE_HOST, "\n  ");
    fputs("\n]", out);
}

static void put_sums(FILE *out, const struct profile *profile, const struct stats *stats)
{
    static const char *const counts[COUNT_KINDS] = {
        [COUNT_CALLS] = ",\"calls\":",
        [COUNT_RECURSIVE_CALLS] = ",\"recursive_calls\":",
        [COUNT_OPEN] = ",\"open\":",
        [COUNT_OVERLAPS] = ",\"overlaps\":",
        [COUNT_MISSED_STOPS] = ",\"missed_stops\":",
        [COUNT_UNSETTLED] = ",\"unsettled\":",
        [COUNT_UNTIMED_CALLS] = ",\"untimed_calls\":",
        [COUNT_FOLDED_CALLS] = ",\"folded_calls\":",
        [COUNT_VARIANCE_US2] = ",\"variance_us2\":",
    };
    for (int i = 0; i < COUNT_KINDS; i++)
        if (i == COUNT_CALLS || stats->count[i])
            stint_json_integer(out, counts[i], stats->count[i]);
    stint_json_seconds(out, ",\"total_s\":", stats->ns[TIME_TOTAL]);
    stint_json_seconds(out, ",\"self_s\":", stats->ns[TIME_SELF]);
    if (profile->total[TOTAL_RANKS_WITH_HOOKS]) {
        stint_json_integer(out, ",\"timed_calls\":", stint_timed_calls(stats->count));
        stint_json_seconds(out, ",\"raw_s\":", stats->ns[TIME_RAW]);
        stint_json_seconds(out, ",\"hooks_s\":", stats->ns[TIME_IN_HOOKS]);
    }
    if (stats->count[COUNT_UNTIMED_CALLS])
        stint_json_seconds(out, ",\"error_s\":", stint_error_ns(stats->count));
    if (profile->total[TOTAL_RANKS_WITH_CPU_TIME]) {
        stint_json_seconds(out, ",\"cpu_user_s\":", stats->ns[TIME_CPU_USER]);
        stint_json_seconds(out, ",\"cpu_system_s\":", stats->ns[TIME_CPU_SYSTEM]);
    }
    if (profile->total[TOTAL_RANKS_WITH_WRAPPERS]) {
        stint_json_seconds(out, ",\"mpi_s\":", stats->ns[TIME_IN_MPI]);
        stint_json_integer(out, ",\"bytes_sent\":", stats->bytes[SENT]);
        stint_json_integer(out, ",\"bytes_received\":", stats->bytes[RECEIVED]);
    }
    if (stats->shortest_ns != NEVER_TIMED) {
        stint_json_seconds(out, ",\"shortest_call_s\":", stats->shortest_ns);
        stint_json_seconds(out, ",\"longest_call_s\":", stats->longest_ns);
    }
}

static void put_sizes(FILE *out, const struct histogram *sizes)
{
    for (int direction = 0; sizes && direction < DIRECTIONS; direction++) {
        const char *before = "[";
        fputs(direction == SENT ? ",\"sizes_sent\":[" : ",\"sizes_received\":[", out);
        for (int i = 0; i < SIZE_CLASSES; i++) {
            if (!sizes->messages[direction][i])
                continue;
            stint_json_integer(out, before, stint_smallest_of_class(i));
            stint_json_integer(out, ",", sizes->messages[direction][i]);
            fputc(']', out);
            before = ",[";
        }
        fputc(']', out);
    }
}

static void put_spread(FILE *out, const struct stats *stats, bool has_wrappers)
{
    static const char *const extremes[EXTREME_KINDS] = {
        [SLOWEST] = ",\"slowest\":{\"s\":",
        [FASTEST_RANK] = ",\"fastest_rank\":{\"s\":",
        [FASTEST_THREAD] = ",\"fastest_thread\":{\"s\":",
        [BUSIEST] = ",\"busiest\":{\"s\":",
    };
    stint_json_integer(out, ",\"ranks\":", stats->ranks);
    stint_json_integer(out, ",\"threads\":", stats->threads);
    if (stats->ranks == 0)
        return;
    stint_json_seconds(out, ",\"mean_s\":", stint_stats_mean_ns(stats));
    stint_json_seconds(out, ",\"std_dev_s\":", stint_stats_deviation_ns(stats));
    for (int i = 0; i < EXTREME_KINDS; i++) {
        if (i == BUSIEST && !has_wrappers)
            continue;
        stint_json_seconds(out, extremes[i], stats->extreme[i].value);
        stint_json_location(out, stats->extreme[i]);
    }
    if (has_wrappers)
        fprintf(out, ",\"load_balance\":%.6g,\"communication_efficiency\":%.6g",
                stint_stats_load_balance(stats), stint_stats_communication_efficiency(stats));
    /* As strings: a later merge needs every digit, and readers round large numbers. */
    stint_json_integer(out, ",\"rank_sum_ns\":\"", stats->rank_sum_ns);
    stint_json_integer(out, "\",\"rank_squares\":\"", stats->rank_squares);
    if (has_wrappers)
        stint_json_integer(out, "\",\"rank_busy_sum_ns\":\"", stats->rank_busy_sum_ns);
    fputc('"', out);
}

static void put_kind(FILE *out, const struct row *region)
{
    static const char *const kinds[NAME_KINDS] = {
        [NAME_MPI_CALL] = "mpi", [NAME_UMBRELLA] = "umbrella", [NAME_CUDA_CALL] = "cuda",
        [NAME_GPU_WORK] = "gpu", [NAME_FUNCTION] = "function",
    };
    if (kinds[region->kind])
        stint_json_string(out, ",\"kind\":", kinds[region->kind]);
}

static void put_rows(FILE *out, const struct profile *profile, const struct rows *rows)
{
    const bool are_paths = rows == &profile->paths;
    fputs(are_paths ? ",\n\"paths\": [" : ",\n\"regions\": [", out);
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->rows[i];
        const char *name =
            are_paths ? stint_path_name(profile, row) : stint_profile_text(profile, row->name);
        if (!stint_json_string(out, i ? ",\n  {\"name\":" : "\n  {\"name\":", name))
            stint_json_hex_string(out, ",\"name_hex\":", name);
        if (are_paths && row->parent == NO_PARENT)
            fputs(",\"parent\":null", out);
        else if (are_paths)
            stint_json_integer(out, ",\"parent\":", row->parent);
        put_kind(out, are_paths ? &profile->regions.rows[row->region] : row);
        if (!are_paths && stint_row_source(profile, row))
            stint_json_string(out, ",\"source\":", stint_row_source(profile, row));
        put_sums(out, profile, &row->stats);
        stint_json_tallies(out, profile, row);
        put_sizes(out, stint_row_sizes(profile, row));
        put_spread(out, &row->stats, profile->total[TOTAL_RANKS_WITH_WRAPPERS]);
        stint_json_integer(out, ",\"first_seen\":{\"position\":", row->stats.first_seen.value);
        stint_json_location(out, row->stats.first_seen);
        fputc('}', out);
    }
    fputs("\n]", out);
}

bool stint_write_json(FILE *out, const struct profile *profile)
{
    stint_json_integer(out,
                       "{\n\"format\": \"stint-profile\",\n\"format_version\": ", FORMAT_VERSION);
    put_run(out, profile);
    stint_json_metrics(out, profile);
    put_rows(out, profile, &profile->regions);
    put_rows(out, profile, &profile->paths);
    fputs("\n}\n", out);
    return true;
}
