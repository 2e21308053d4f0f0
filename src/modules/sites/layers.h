/* Tells a program's thin layer over MPI from the code that uses it. The profile keeps all of a
 * site's frames, so this is decided from what all ranks did, when the profile is shown. */
#pragma once

#include "base/word_table.h"
#include "modules/sites/list.h"

/* This says how the functions in the sites' frames are used. A zeroed one is empty. */
struct layers {
    struct word_table uses;
};

/* Learns from one site of an MPI call. Returns false when memory has run out. */
bool stint_layers_learn(struct layers *layers, const char *call, const struct listed_site *site);
/* Returns how many of a site's innermost frames belong to a layer. At least one frame is left. */
size_t stint_layer_depth(const struct layers *layers, const char *call,
                         const struct listed_site *site);
void stint_layers_free(struct layers *layers);
