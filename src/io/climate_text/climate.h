/* The two reports of the E3SM and CESM dialect. The models' tools parse them, so only the notes may
 * change. As writers.h says, but over finished calls. */
#ifndef STINT_IO_CLIMATE_TEXT_CLIMATE_H
#define STINT_IO_CLIMATE_TEXT_CLIMATE_H

#include "io/writers.h"

struct climate_style {
    bool has_quotes, shows_overhead, appends;
};

bool stint_write_climate_process(FILE *out, const struct process_report *report,
                                 struct climate_style style);
bool stint_write_climate_statistics(FILE *out, const struct profile *profile,
                                    struct climate_style style);

#define CLIMATE_VERSION_LINE "$Id: GPTL's climate dialect (Stint " PACKAGE_VERSION ") $\n"

#endif
