#include "cli/runs.h"
