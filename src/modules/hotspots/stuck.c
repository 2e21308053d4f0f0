/* Puts into words the stack in which a thread of a killed or running process was last seen. */
#include <stdlib.h>

#include "base/text.h"
#include "format/demangle.h"
#include "modules/hotspots/reading.h"
#include "modules/hotspots/samples.h"

/* Returns whether the frame is MPI's, whose insides differ from one moment to the next. */
static bool put_frame(FILE *out, const struct code_frame *frame, bool is_first)
{
    const struct name_parts parts = stint_name_parts(frame->function);
    const bool is_mpi = stint_is_mpi_function(frame->function);
    fprintf(out, "%s%s", is_first ? "" : " > ", parts.parameters ? parts.brief : frame->function);
    if (*frame->source && !is_mpi)
        fprintf(out, " (%s)", stint_base_name(frame->source));
    return is_mpi;
}

static const struct code_place *place_at(const struct source *source, struct code code)
{
    const struct address address = stint_code_address(source, code);
    return stint_pseudo_name(code) ? NULL : stint_place_of(&address);
}

static void put_stack(FILE *out, const struct source *source, const struct latest_stack *latest)
{
    bool is_first = true;
    for (uint32_t i = latest->count; i-- > 0;) {
        const struct code_place *place = place_at(source, latest->code[i]);
        if (!place) {
            fputs(is_first ? CUT_CALLERS_NAME : "", out);
            is_first = false;
            continue;
        }
        if (is_first && i > 0 && stint_is_start_up(place, place_at(source, latest->code[i - 1])))
            continue;
        for (size_t k = 0; k < place->frame_count; k++) {
            if (stint_is_own_place(place) && !stint_is_mpi_function(place->frames[k].function))
                continue;
            if (put_frame(out, &place->frames[k], is_first))
                return;
            is_first = false;
        }
    }
}

static const struct latest_stack *latest_of(const struct source *source, uint32_t thread)
{
    const struct latest_stack *latest = stint_table_get(
        source->arena, &stint_sample_log(source->header)->latest_stacks, thread + 1);
    return latest && latest->count && latest->changes % 2 == 0 ? latest : NULL;
}

/* A thread without a tree has no place of its own in the report, so it follows thread 0. */
char *stint_latest_stack_text(const struct source *source, uint32_t thread)
{
    const struct latest_stack *own = latest_of(source, thread);
    const struct latest_stack *ending = thread == 0 ? latest_of(source, NO_TREE) : NULL;
    char *text = NULL;
    size_t size = 0;
    FILE *out = own || ending ? open_memstream(&text, &size) : NULL;
    if (!out)
        return NULL;
    if (own) {
        fputs("at ", out);
        put_stack(out, source, own);
    }
    if (ending) {
        fprintf(out, "%sthe thread that ended the run was at ", own ? "; " : "");
        put_stack(out, source, ending);
    }
    fclose(out);
    return text;
}
