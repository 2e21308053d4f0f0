#include "io/json/metrics.h"

#include "io/json/keys.h"
#include "io/json/values.h"
#include "profile/tallies.h"

void stint_json_metrics(FILE *out, const struct profile *profile)
{
    fputs(",\n\"metrics\": [", out);
    for (uint32_t i = 0; i < profile->metric_count; i++) {
        const struct metric *metric = &profile->metrics[i];
        stint_json_string(out, i ? ",\n  {\"name\": " : "\n  {\"name\": ", metric->name);
        stint_json_string(out, ", \"form\": ", stint_form_words[metric->form]);
        stint_json_string(out, ", \"role\": ", stint_role_words[metric->role]);
        stint_json_string(out, ", \"unit\": ", metric->unit);
        if (metric->heading[0])
            stint_json_string(out, ", \"heading\": ", metric->heading);
        if (metric->form == METRIC_RATIO)
            stint_json_integer(out, ", \"scale\": ", metric->scale);
        fputs(metric->has_self ? ", \"self\": true" : "", out);
        fputs(metric->is_estimate ? ", \"estimate\": true}" : "}", out);
    }
    fputs("\n]", out);
}

static void put_sum(FILE *out, const char *before, const struct metric *metric, stint_wide value)
{
    if (metric->form == METRIC_NANOSECONDS)
        stint_json_seconds(out, before, value);
    else
        stint_json_integer(out, before, value);
}

static void put_extreme(FILE *out, const char *before, const struct metric *metric,
                        struct place place)
{
    if (metric->form == METRIC_RATIO)
        fprintf(out, "%s%.17g", before, stint_extreme_value(metric, place));
    else
        put_sum(out, before, metric, place.value);
    stint_json_location(out, place);
}

static void put_tally(FILE *out, const struct metric *metric, const struct tally *tally)
{
    if (metric->form == METRIC_RATIO) {
        fprintf(out, ":{\"value\":%.17g",
                stint_metric_value(metric, tally->numerator, tally->denominator));
        stint_json_integer(out, ",\"numerator\":", tally->numerator);
        stint_json_integer(out, ",\"denominator\":", tally->denominator);
    } else {
        put_sum(out, ":{\"value\":", metric, tally->total);
    }
    if (metric->has_self)
        put_sum(out, ",\"self\":", metric, tally->self);
    stint_json_integer(out, ",\"threads\":", tally->threads);
    put_extreme(out, ",\"max\":{\"value\":", metric, tally->highest);
    put_extreme(out, ",\"min\":{\"value\":", metric, tally->lowest);
    fputc('}', out);
}

void stint_json_tallies(FILE *out, const struct profile *profile, const struct row *row)
{
    bool has_any = false;
    for (int i = 0; row->tallies && i < (int)profile->metric_count; i++) {
        const struct tally *tally = stint_row_tally(profile, row, i);
        if (!tally)
            continue;
        stint_json_string(out, has_any ? "," : ",\"metrics\":{", profile->metrics[i].name);
        put_tally(out, &profile->metrics[i], tally);
        has_any = true;
    }
    if (has_any)
        fputc('}', out);
}
