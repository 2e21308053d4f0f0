/* These functions show a quantity to people, with three digits and a unit. */
#ifndef STINT_REPORT_UNITS_H
#define STINT_REPORT_UNITS_H

struct quantity {
    char text[32];
};

struct quantity stint_duration(double ns);
struct quantity stint_size(double bytes);
/* A whole number is shown in full up to 99,999. */
struct quantity stint_number(double value);

#endif
