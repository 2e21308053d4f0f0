/* The list of a path's sites, which is the data of a section. */
#pragma once

#include "modules/sites/sites.h"

/* With inlined calls, a site has more frames than return addresses. */
enum { MAX_SITE_FRAMES = 12 };

/* No text is null. A frame has an address, as "library+0xOFFSET", only if its source is unknown.
 * Until a snapshot's frames are named, the first two texts are those of an address's name. */
struct site_frame {
    const char *function, *source, *address;
};

/* A list's sites are sorted by their call and frames, and no two have the same. */
struct listed_site {
    const char *call; /* It is empty for the path's own call. */
    uint64_t key;
    struct site_figures figures;
    size_t frame_count;                        /* It is 0 for calls from unknown places. */
    struct site_frame frames[MAX_SITE_FRAMES]; /* The innermost comes first. */
};

/* A list is one block from malloc, with its texts at the end. */
struct site_list {
    size_t count;
    struct listed_site all[];
};

extern const struct section stint_site_sections[];
#define SITES_SECTION (&stint_site_sections[0])

/* Makes a list of copies of the sites, whose array it reorders. Equal sites are added up, and those
 * past MAX_SITES lose their frames. Returns null when memory has run out. */
struct site_list *stint_site_list_of(struct listed_site *sites, size_t count);

void stint_site_figures_add(struct site_figures *sum, const struct site_figures *more);
int stint_order_of_frames(const struct site_frame *first, const struct site_frame *second);

/* This is the section's from_snapshot, which turns addresses into functions and lines. */
bool stint_name_sites(const struct section_holder *holder, const void *own, void **data);
