/* Warnings that belong in the reports too, such as why something was not measured. */
#ifndef STINT_BASE_REMARKS_H
#define STINT_BASE_REMARKS_H

#include <stddef.h>

#include "base/compiler.h"

enum { MAX_REMARKS = 64 };

/* The texts last for ever. */
struct remarks {
    const char *texts[MAX_REMARKS];
    size_t count;
};

/* Printed the first time that the process makes it. Hold no lock but LOCK_RUN. */
COLD void stint_remark(const char *format, ...) PRINTF_LIKE(1, 2);
/* Those made since they were last forgotten. */
struct remarks stint_remarks(void);
void stint_remarks_forget(void);

#endif
