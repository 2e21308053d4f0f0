/* Turns the names of events, ratios and groups into a run's meters and ratios. */
#include "modules/events/events.h"

#include <stdio.h>
#include <string.h>

#include "base/messages.h"

enum { NOT_THERE = -1 };

static int position_in(const struct metric *metrics, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(metrics[i].name, name) == 0)
            return (int)i;
    return NOT_THERE;
}

static struct metric metric_for(const char *name, const struct own_event *own,
                                enum metric_role role)
{
    struct metric metric = {.role = (uint8_t)role, .has_self = true};
    snprintf(metric.name, sizeof metric.name, "%s", name);
    if (own)
        snprintf(metric.heading, sizeof metric.heading, "%.15s", own->heading);
    else if (strncmp(name, "PAPI_", 5) == 0)
        snprintf(metric.heading, sizeof metric.heading, "%.8s", name + 5);
    snprintf(metric.unit, sizeof metric.unit, "%s", own ? own->unit : "");
    metric.form = strcmp(metric.unit, "s") == 0 ? METRIC_NANOSECONDS : METRIC_COUNT;
    return metric;
}

static bool is_counted(const struct event_list *list, int meter)
{
    return meter != NOT_THERE && memchr(list->meters, meter, list->count);
}

/* Finds or adds a meter. Returns its position, or NOT_THERE if the selection is full. */
static int place_meter(struct selection *selection, const char *name, const struct own_event *own,
                       enum metric_role role, struct excuse *excuse)
{
    int meter = position_in(selection->meters, selection->meter_count, name);
    if (meter == NOT_THERE && selection->meter_count == MAX_METERS) {
        snprintf(excuse->text, sizeof excuse->text, "a run may count %d events at most",
                 MAX_METERS);
    } else if (meter == NOT_THERE) {
        meter = (int)selection->meter_count++;
        selection->meters[meter] = metric_for(name, own, role);
        selection->system_readers[meter] = own ? own->read : NULL;
    } else if (role == ROLE_EVENT) {
        selection->meters[meter].role = ROLE_EVENT;
    }
    return meter;
}

/* Has PAPI count an event. Returns the meter's position, or NOT_THERE with nothing changed. */
static int count_event(struct selection *selection, const char *name, enum metric_role role,
                       struct excuse *excuse)
{
    struct event_list *list = &selection->counted;
    const uint32_t meters_before = selection->meter_count;
    if (is_counted(list, position_in(selection->meters, meters_before, name)))
        return place_meter(selection, name, NULL, role, excuse);
    const int meter = place_meter(selection, name, NULL, ROLE_TERM, excuse);
    if (meter == NOT_THERE)
        return NOT_THERE;
    snprintf(list->names[list->count], sizeof *list->names, "%s", name);
    list->meters[list->count++] = (uint8_t)meter;
    if (stint_papi_try_last(list, &selection->meters[meter].is_estimate, excuse))
        return place_meter(selection, name, NULL, role, excuse);
    list->count--;
    selection->meter_count = meters_before;
    return NOT_THERE;
}

static bool count_terms(struct selection *selection, struct formula formula, struct metric *ratio,
                        struct excuse *excuse)
{
    const uint32_t meters_before = selection->meter_count;
    const uint32_t counted_before = selection->counted.count;
    const bool is_rate = strcmp(formula.denominator, WALL_TIME_TERM) == 0;
    struct excuse cause = {""};
    const int above = count_event(selection, formula.numerator, ROLE_TERM, &cause);
    int below = WALL_TIME_METRIC;
    if (above != NOT_THERE && !is_rate)
        below = count_event(selection, formula.denominator, ROLE_TERM, &cause);
    if (above == NOT_THERE || below == NOT_THERE) {
        if (!excuse->text[0])
            snprintf(excuse->text, sizeof excuse->text, "it needs %s, and %.400s",
                     above == NOT_THERE ? formula.numerator : formula.denominator, cause.text);
        selection->meter_count = meters_before;
        selection->counted.count = counted_before;
        return false;
    }
    ratio->numerator = (uint8_t)above;
    ratio->denominator = (uint8_t)below;
    ratio->is_estimate = selection->meters[above].is_estimate;
    return true;
}

static bool add_ratio(struct selection *selection, const struct own_event *own,
                      bool shows_if_missing, struct excuse *excuse)
{
    const int known = position_in(selection->ratios, selection->ratio_count, own->name);
    struct metric ratio = metric_for(own->name, own, ROLE_EVENT);
    ratio.form = METRIC_RATIO;
    ratio.has_self = false;
    ratio.scale = 1;
    ratio.numerator = ratio.denominator = NO_METRIC;
    bool is_had = false;
    for (size_t i = 0; !is_had && i < COUNT_OF(own->formulas) && own->formulas[i].numerator; i++)
        is_had = count_terms(selection, own->formulas[i], &ratio, excuse);
    if (known == NOT_THERE && (is_had || shows_if_missing) && selection->ratio_count < MAX_RATIOS)
        selection->ratios[selection->ratio_count++] = ratio;
    return is_had;
}

static bool add_one(struct selection *selection, const char *name, bool shows_if_missing,
                    struct excuse *excuse)
{
    const struct own_event *own = stint_own_event_named(name);
    if (own && own->read)
        return place_meter(selection, own->name, own, ROLE_EVENT, excuse) != NOT_THERE;
    if (own)
        return add_ratio(selection, own, shows_if_missing, excuse);
    if (count_event(selection, name, ROLE_EVENT, excuse) != NOT_THERE)
        return true;
    if (shows_if_missing)
        place_meter(selection, name, NULL, ROLE_EVENT, &(struct excuse){""});
    return false;
}

/* Takes the next name off a list. A name that is too long is cut, and so matches no event. */
static bool take_name(const char **list, char name[EVENT_NAME_BYTES])
{
    *list += strspn(*list, ", \t\r\n");
    const size_t span = strcspn(*list, ",");
    size_t length = span;
    while (length > 0 && strchr(" \t\r\n", (*list)[length - 1]))
        length--;
    snprintf(name, EVENT_NAME_BYTES, "%.*s", (int)length, *list);
    *list += span;
    return length > 0;
}

static bool add_group(struct selection *selection, const char *members, struct excuse *excuse)
{
    bool has_any = false;
    for (char name[EVENT_NAME_BYTES]; take_name(&members, name);) {
        struct excuse cause = {""};
        has_any |= add_one(selection, name, false, &cause);
        if (!excuse->text[0] && cause.text[0])
            snprintf(excuse->text, sizeof excuse->text,
                     "nothing in that group can be; for %.40s, %.430s", name, cause.text);
    }
    return has_any;
}

static bool add(struct selection *selection, const char *name, struct excuse *excuse)
{
    const struct own_event *own = stint_own_event_named(name);
    *excuse = (struct excuse){""};
    return own && own->members ? add_group(selection, own->members, excuse)
                               : add_one(selection, name, true, excuse);
}

void stint_select(struct selection *selection, const char *name)
{
    struct excuse excuse;
    if (!add(selection, name, &excuse))
        stint_remark("%s is not counted: %s", name, excuse.text);
}

bool stint_can_count(const char *name, struct excuse *excuse)
{
    struct selection alone = {.meter_count = 0};
    return add(&alone, name, excuse);
}

void stint_select_all(struct selection *selection, const char *names)
{
    for (char name[EVENT_NAME_BYTES]; take_name(&names, name);)
        stint_select(selection, name);
}
