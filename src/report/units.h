/* These functions show a quantity to people, with three digits and a unit. */
#pragma once

struct quantity {
    char text[32];
};

struct quantity stint_duration(double ns);
struct quantity stint_size(double bytes);
/* A whole number is shown in full up to 99,999. */
struct quantity stint_number(double value);
