#include "core/stamp.h"
