/* Turns a snapshot's instructions into the functions and lines of a profile. */
#include <stdlib.h>

#include "base/text.h"
#include "modules/hotspots/reading.h"
#include "modules/hotspots/samples.h"
#include "symbols/places.h"

/* This is what an unnamed frame means to its callees. */
struct named {
    uint32_t frame;     /* The named frame that they go under, or NO_PARENT. */
    const char *source; /* The innermost line of the program's that is known so far. */
};

static const struct code_place *place_of(const struct sampled_function *instruction)
{
    struct address address = {.build = instruction->build, .offset = instruction->offset};
    snprintf(address.path, sizeof address.path, "%s", instruction->library);
    return stint_place_of(&address);
}

/* Every complete stack begins in the code that starts a program or a thread. A stripped program's
 * own part of that has no name, but calls the C library's. */
bool stint_is_start_up(const struct code_place *place, const struct code_place *callee)
{
    static const char start_of_program[] = "__libc_start";
    return strcmp(place->frames[0].function, "_start") == 0 ||
           stint_begins_with(place->library, "libc.so") ||
           stint_begins_with(place->frames[0].function, start_of_program) ||
           (callee && stint_begins_with(callee->frames[0].function, start_of_program));
}

bool stint_is_own_place(const struct code_place *place)
{
    return stint_begins_with(place->library, "libgptl");
}

static bool is_same(const struct samples *samples, uint32_t frame,
                    const struct sampled_function *function)
{
    const struct sampled_function *other =
        frame < samples->frame_count ? stint_function_of(samples, frame) : NULL;
    return other && other->name == function->name && other->library == function->library;
}

/* A function that calls itself is one frame, so that a recursion cannot fill the tree. */
static uint32_t add_frame(struct samples_draft *draft, uint32_t caller,
                          struct sampled_function function, const char *source, uint64_t ns)
{
    if (is_same(&draft->samples, caller, &function))
        caller = draft->samples.frames[caller].caller;
    return stint_draft_frame(draft, caller, function, source, ns);
}

/* Adds the instruction's function and the calls that were inlined there. Returns the innermost. */
static uint32_t add_place(struct samples_draft *draft, uint32_t caller,
                          const struct code_place *place, uint64_t ns)
{
    for (size_t i = 0; i < place->frame_count; i++) {
        const struct code_frame *frame = &place->frames[i];
        const bool has_time = ns && i + 1 == place->frame_count;
        const struct sampled_function function = {.name = frame->function,
                                                  .library = place->library,
                                                  .home = frame->home,
                                                  .inlined_in =
                                                      i ? place->frames[0].function : NULL};
        caller = add_frame(draft, caller, function, has_time ? frame->source : NULL, has_time * ns);
    }
    return caller;
}

static void name_frame(struct samples_draft *draft, const struct samples *unnamed, uint32_t number,
                       uint32_t callee, struct named *all)
{
    const struct sampled_frame *frame = &unnamed->frames[number];
    const struct sampled_function *instruction = stint_function_of(unnamed, number);
    const struct named above =
        frame->caller == NO_PARENT ? (struct named){NO_PARENT, NULL} : all[frame->caller];
    all[number] = above;
    if (*instruction->name) {
        const struct sampled_function pseudo = {.name = instruction->name};
        if (frame->ns)
            stint_draft_frame(draft, above.frame, pseudo, above.source, frame->ns);
        if (callee)
            all[number].frame = stint_draft_frame(draft, above.frame, pseudo, NULL, 0);
        return;
    }
    const struct code_place *place = place_of(instruction);
    draft->has_failed |= !place;
    if (place && frame->ns)
        add_place(draft, above.frame, place, frame->ns);
    if (!place || !callee ||
        (above.frame == NO_PARENT &&
         stint_is_start_up(place, place_of(stint_function_of(unnamed, callee)))))
        return;
    all[number].frame = add_place(draft, above.frame, place, 0);
    if (*stint_innermost_frame(place)->source && !stint_is_own_place(place))
        all[number].source = stint_innermost_frame(place)->source;
}

bool stint_samples_name(const struct section_holder *holder, const void *own, void **data)
{
    (void)holder;
    const struct samples *unnamed = own;
    if (!unnamed)
        return true;
    struct samples_draft draft = {0};
    struct named *all = calloc((size_t)unnamed->frame_count + 1, sizeof *all);
    /* Each frame has here one of its callees, or 0, which is no frame's callee. */
    uint32_t *callees = calloc((size_t)unnamed->frame_count + 1, sizeof *callees);
    draft.has_failed = !all || !callees;
    for (uint32_t i = 0; callees && i < unnamed->frame_count; i++)
        if (unnamed->frames[i].caller != NO_PARENT)
            callees[unnamed->frames[i].caller] = i;
    for (uint32_t i = 0; all && callees && !draft.has_failed && i < unnamed->frame_count; i++)
        name_frame(&draft, unnamed, i, callees[i], all);
    free(all);
    free(callees);
    *data = stint_draft_finish(&draft, ALL_CALLERS);
    return *data != NULL;
}
