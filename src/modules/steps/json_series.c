#include "modules/steps/json_series.h"

#include "io/json/values.h"

static void put_bin(FILE *out, const char *before, const struct bin *bin)
{
    stint_json_integer(out, before, bin->samples);
    stint_json_seconds(out, ",", bin->ns);
    stint_json_seconds(out, ",", bin->least_ns);
    stint_json_seconds(out, ",", bin->most.value);
    stint_json_integer(out, ",", bin->most.rank);
    stint_json_integer(out, ",", bin->most.thread);
    stint_json_integer(out, ",", bin->calls);
    stint_json_seconds(out, ",", bin->longest_call_ns);
    fputc(']', out);
}

void stint_json_series(FILE *out, const char *before, const struct series *series)
{
    if (!series)
        return;
    fputs(before, out);
    stint_json_integer(out, "{\"count\":", series->steps);
    stint_json_integer(out, ",\"width\":", UINT64_C(1) << series->shift);
    put_bin(out, ",\"first\":[", &series->first);
    put_bin(out, ",\"rest\":[", &series->rest);
    for (uint32_t i = 0; i < series->bin_count; i++)
        put_bin(out, i ? ",[" : ",\"bins\":[[", &series->bins[i]);
    fputs(series->bin_count ? "]" : "", out);
    for (uint32_t i = 0; i < series->slow_count; i++) {
        const struct slow_step *step = &series->slowest[i];
        stint_json_integer(out, i ? ",{\"step\":" : ",\"slowest\":[{\"step\":", step->number);
        stint_json_seconds(out, ",\"s\":", step->time.value);
        stint_json_seconds(out, ",\"usual_s\":", step->usual_ns);
        stint_json_integer(out, ",\"calls\":", step->calls);
        stint_json_seconds(out, ",\"longest_call_s\":", step->longest_call_ns);
        stint_json_location(out, step->time);
    }
    fputs(series->slow_count ? "]}" : "}", out);
}
