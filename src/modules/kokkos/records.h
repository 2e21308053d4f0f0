/* What the kokkos module keeps in the arena, and the parts of its description. */
#pragma once

#include "io/json/document.h"
#include "io/json/values.h"
#include "modules/slots.h"
#include "profile/reader.h"
#include "report/columns.h"
#include "report/findings.h"

/* Kokkos gives the name of a memory space in a field of this size. */
enum { SPACE_NAME_BYTES = 64, MAX_SPACES = 16 };

/* The module's slot in the header refers to this record. */
struct memory_spaces {
    uint32_t count;
    struct memory_space {
        char name[SPACE_NAME_BYTES];
        int64_t bytes, peak_bytes;
    } all[MAX_SPACES];
};

static inline stint_ref *stint_memory_spaces(const struct arena_header *header)
{
    return stint_header_slot(header, SLOT_OF_kokkos);
}

/* The path of a deep copy has this record. */
struct copied {
    uint64_t bytes;
};

enum { COPIES_SECTION, PEAKS_SECTION };
extern const struct section stint_kokkos_sections[];

/* copies.c brings the bytes of deep copies into a profile. */
bool stint_copies_add_to_rows(const struct tree_reading *reading);
void *stint_copies_merge(const void *ours, const void *theirs);
void stint_copies_walk(struct cursor *cursor, void **data);
void stint_copies_write(struct json_object object, const void *data);
bool stint_copies_read(struct fields object, void **data);
extern const struct column stint_copies_columns[];

/* peaks.c does the same for the peaks of the memory spaces. */
bool stint_peaks_read_process(const struct source *source, struct snapshot *snapshot);
bool stint_peaks_of_rank(const struct section_holder *holder, const void *own, void **data);
void *stint_peaks_merge(const void *ours, const void *theirs);
void stint_peaks_walk(struct cursor *cursor, void **data);
void stint_peaks_write(struct json_object object, const void *data);
bool stint_peaks_read(struct fields object, void **data);
void stint_peaks_put(const struct block_context *context);
