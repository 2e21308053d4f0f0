/* This file picks the unit and the number of decimals for a quantity. */
#include "report/units.h"

#include <stdbool.h>
#include <stdio.h>

static struct quantity with_unit(double value, const char *unit)
{
    struct quantity quantity;
    int decimals = value >= 9.995 ? 1 : 2;
    if (value == 0 || (value >= 99.95 && value < 1e6))
        decimals = 0;
    snprintf(quantity.text, sizeof quantity.text, value < 1e6 ? "%.*f%s" : "%.*e%s", decimals,
             value, unit);
    return quantity;
}

static struct quantity scaled(double value, const char *const *units)
{
    for (; value >= 999.5 && units[1]; units++)
        value /= 1000;
    return with_unit(value, *units);
}

struct quantity stint_duration(double ns)
{
    static const char *const units[] = {" ns", " us", " ms", " s", NULL};
    return ns >= 36000e9 ? with_unit(ns / 3600e9, " h") : scaled(ns, units);
}

struct quantity stint_size(double bytes)
{
    static const char *const units[] = {" B", " kB", " MB", " GB", " TB", " PB", NULL};
    struct quantity quantity = scaled(bytes, units);
    if (bytes < 999.5)
        snprintf(quantity.text, sizeof quantity.text, "%.0f B", bytes);
    return quantity;
}

struct quantity stint_number(double value)
{
    static const char *const units[] = {"", "k", "M", "G", "T", "P", NULL};
    struct quantity quantity = scaled(value, units);
    const bool has_fraction = value < 999.5 && value != (double)(long)value;
    if (value < 1e5)
        snprintf(quantity.text, sizeof quantity.text, has_fraction ? "%.3g" : "%.0f", value);
    return quantity;
}
