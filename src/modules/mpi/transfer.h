/* The finding on the time in MPI that is not waiting. */
#pragma once

#include "report/diagnosis.h"

void stint_find_transfer(struct diagnosis *diagnosis);
