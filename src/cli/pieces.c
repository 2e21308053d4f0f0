#include "cli/pieces.h"
