/* Sets of ranks, as users write them: "all", "none", or a list such as "0,8-15,64-1023:64". */
#ifndef STINT_BASE_RANK_SET_H
#define STINT_BASE_RANK_SET_H

#include <stdbool.h>

/* Returns false, leaving *is_member alone, if the text is no such set. */
bool stint_rank_set_holds(const char *text, int rank, bool *is_member);

/* Whether GPTL_RANK_FILES lets a rank write timing.NNNNNN unasked. */
bool stint_rank_writes_text(int rank);

#endif
