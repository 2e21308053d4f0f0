/* What the tests of the back end share. They run on the stand-in, and on the injected clock. */
#pragma once

#include "../../support.h"
#include "profile/profile.h"
#include "stand_in.h"

extern struct profile profile;

void begin(void);
/* These return the launch's correlation id. */
uint32_t launch(void);
uint32_t launch_in(const char *region);
void ran_on(uint32_t device, uint32_t id, const char *name, uint64_t start, uint64_t end);
void ran(uint32_t id, const char *name, uint64_t start, uint64_t end);

/* The first makes the profile, and the others look in it. They give -1 for what is absent. */
void capture(void);
const struct row *row(const char *name);
long long calls(const char *name);
long long metric(const char *name, const char *metric_name);
uint64_t faults(enum gpu_fault fault);

int run_idle_tests(void);
