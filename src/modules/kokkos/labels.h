/* Turns Kokkos's labels into the names of rows. These functions return null after an error. */
#pragma once

#include "core/thread.h"

/* This sets a kernel apart from an open region of the same name. */
#define NAMESAKE_ENDING " [kernel]"

/* Returns the name with the label's text. A name that is new gets the kind with that word. */
const struct name *stint_label_name(const char *label, const char *kind);

/* Returns the name for a kernel that the thread starts now. */
const struct name *stint_label_of_kernel(const struct thread *self, const char *label);
