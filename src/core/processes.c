#include "core/processes.h"
