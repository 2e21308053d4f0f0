/* Unwinds with a copy of libdw that has a namespace of its own. There it cannot call the program's
 * malloc, which need not be safe for threads, or decide which zlib the program will get. */
#include "symbols/unwinder.h"

#include <dlfcn.h>
#include <locale.h>
#include <unistd.h>

#include "base/loader.h"
#include "base/processes.h"
#include "base/system.h"
#include "symbols/libdw.h"

/* An unknown frame pointer is given this value, which leads to no memory. */
enum { UNKNOWN_POINTER = 0x800, FARTHEST_FRAME_POINTER = 256 * 1024, MOST_GUESSES = 16 };

static struct libdw libdw;
static void *library;
static Dwfl *session;
static bool is_attached;

struct stack_word {
    uint64_t address, value;
};

/* This is the unwinding that is going on. */
static struct walk {
    const struct stopped_thread *thread;
    struct registers registers;
    void (*meet)(uintptr_t code);
    struct unwound_stack *stack;
    uint64_t read_up_to;
    bool lacks_frame_pointer;
    bool is_completed; /* Its outer frames are the remembered ones. */
    /* These are the latest words that were read, in a circle. A return address is among them. */
    struct stack_word read[2 * REGISTER_COUNT];
    size_t reads;
    struct stack_word returns[MAX_UNWOUND_FRAMES]; /* By frame. The address is 0 if unknown. */
} walk;

/* This is the last complete stack that came from a copy. Most samples share its outer frames. */
static struct {
    struct unwound_stack stack;
    struct stack_word returns[MAX_UNWOUND_FRAMES];
} remembered;

/* The loader takes a lock when a library's thread-local variables are first used at all, and
 * allocates when a thread first uses them. */
static void touch_variables(void)
{
    libdw.dwfl_errno();
    libdw.dwarf_errno();
    libdw.elf_errno();
}

void stint_unwinder_load(void)
{
    static bool has_tried;
    if (has_tried || !SAMPLED_REGISTERS || stint_is_static_program())
        return;
    has_tried = true;
#ifdef LM_ID_NEWLM
    void *loaded = dlmopen(LM_ID_NEWLM, LIBDW_FILE, RTLD_NOW);
#else
    void *loaded = dlopen(LIBDW_FILE, RTLD_NOW | RTLD_LOCAL);
#endif
    if (!stint_libdw_bind(&libdw, loaded)) {
        dlerror(); /* The program must not find this error. */
        return;
    }
    library = loaded;
    touch_variables();
}

void stint_unwinder_enter_thread(void)
{
    if (!library)
        return;
    touch_variables();
    /* The namespace's C library has not seen this thread start, and so has no tables for it. */
    __typeof__(uselocale) *its_uselocale = NULL;
    *(void **)&its_uselocale = dlsym(library, "uselocale");
    if (its_uselocale)
        its_uselocale(LC_GLOBAL_LOCALE);
}

static bool read_word(Dwfl *unused, Dwarf_Addr address, Dwarf_Word *word, void *argument)
{
    (void)unused;
    (void)argument;
    const struct stopped_thread *thread = walk.thread;
    const uint64_t at = address - thread->registers.of[STACK_POINTER];
    const bool is_in_copy = at < thread->copy_bytes && sizeof *word <= thread->copy_bytes - at;
    if (is_in_copy)
        memcpy(word, thread->copy + at, sizeof *word);
    if (is_in_copy ||
        (!thread->copy && stint_read_memory(address, word, sizeof *word) == sizeof *word)) {
        walk.read_up_to = address > walk.read_up_to ? address : walk.read_up_to;
        walk.read[walk.reads++ % COUNT_OF(walk.read)] = (struct stack_word){address, *word};
        return true;
    }
    /* In an epilogue the tables still lead to registers that have been popped already. */
    const bool is_just_below = -at <= REGISTER_COUNT * sizeof *word;
    walk.stack->is_cut |= !is_just_below;
    walk.lacks_frame_pointer |= address < SMALLEST_PAGE;
    return false;
}

static bool give_registers(Dwfl_Thread *thread, void *argument)
{
    (void)argument;
    const uint64_t *of = walk.registers.of;
#if defined(__x86_64__)
    const Dwarf_Word in_order[] = {of[0],
                                   of[3],
                                   of[2],
                                   of[1],
                                   of[4],
                                   of[5],
                                   of[6],
                                   of[7],
                                   of[9],
                                   of[10],
                                   of[11],
                                   of[12],
                                   of[13],
                                   of[14],
                                   of[15],
                                   of[16],
                                   of[PROGRAM_COUNTER]};
    const bool ok = libdw.dwfl_thread_state_registers(thread, 0, COUNT_OF(in_order), in_order);
#else
    const bool ok = libdw.dwfl_thread_state_registers(thread, 0, PROGRAM_COUNTER, of);
#endif
    libdw.dwfl_thread_state_register_pc(thread, of[PROGRAM_COUNTER]);
    return ok;
}

static pid_t list_no_threads(Dwfl *unused, void *argument, void **thread)
{
    (void)unused;
    (void)argument;
    (void)thread;
    return 0;
}

static bool accept_thread(Dwfl *unused, pid_t id, void *argument, void **thread)
{
    (void)unused;
    (void)id;
    *thread = argument;
    return true;
}

/* Separate debugging information is no use here, and large. */
static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file_name, const char *link, GElf_Word checksum,
                              char **found)
{
    (void)module, (void)data, (void)name, (void)base;
    (void)file_name, (void)link, (void)checksum, (void)found;
    return -1;
}

void stint_unwinder_add_file(const struct address *file, uintptr_t bias)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = stint_libdw_hand_over_file,
                                             .find_debuginfo = find_no_debug_file};
    static const Dwfl_Thread_Callbacks thread_callbacks = {.next_thread = list_no_threads,
                                                           .get_thread = accept_thread,
                                                           .memory_read = read_word,
                                                           .set_initial_registers = give_registers};
    if (library && !session)
        session = libdw.dwfl_begin(&callbacks);
    if (session && stint_libdw_add_file(&libdw, session, file, bias) && !is_attached)
        is_attached = libdw.dwfl_attach_state(session, NULL, getpid(), &thread_callbacks, NULL);
}

void stint_unwinder_forget_files(void)
{
    if (session)
        libdw.dwfl_end(session);
    session = NULL;
    is_attached = false;
    remembered.stack.count = 0;
}

static struct stack_word where_read(uint64_t value)
{
    struct stack_word found = {0, 0};
    for (size_t i = 0; i < walk.reads && i < COUNT_OF(walk.read); i++)
        if (walk.read[i].value == value && walk.read[i].address > found.address)
            found = walk.read[i];
    walk.reads = 0;
    return found;
}

static bool is_in_copy_still(struct stack_word word)
{
    const struct stopped_thread *thread = walk.thread;
    const uint64_t at = word.address - thread->registers.of[STACK_POINTER];
    return at < thread->copy_bytes && sizeof word.value <= thread->copy_bytes - at &&
           memcmp(thread->copy + at, &word.value, sizeof word.value) == 0;
}

/* If the next frame returns as a remembered one did, and all the return addresses beyond it are in
 * their places too, the rest of the stack is the same. */
static bool add_remembered_frames(struct stack_word next)
{
    struct unwound_stack *stack = walk.stack;
    size_t first = remembered.stack.count;
    do {
        if (first <= 1 || !is_in_copy_still(remembered.returns[--first]))
            return false;
    } while (remembered.returns[first].address != next.address);
    const size_t count = remembered.stack.count - first;
    if (stack->count + count > MAX_UNWOUND_FRAMES)
        return false;
    memcpy(stack->code + stack->count, remembered.stack.code + first, count * sizeof *stack->code);
    memcpy(walk.returns + stack->count, remembered.returns + first, count * sizeof *walk.returns);
    stack->count += count;
    return true;
}

/* Asking whether a frame was interrupted makes libdw seek its caller, so the file must be known
 * before that. */
static int add_frame(Dwfl_Frame *frame, void *argument)
{
    (void)argument;
    struct unwound_stack *stack = walk.stack;
    Dwarf_Addr code = 0;
    bool was_interrupted = false;
    if (stack->count == MAX_UNWOUND_FRAMES || !libdw.dwfl_frame_pc(frame, &code, NULL) ||
        code < SMALLEST_PAGE)
        return DWARF_CB_ABORT;
    stack->is_cut = walk.lacks_frame_pointer = false;
    walk.returns[stack->count] = where_read(code);
    walk.is_completed = add_remembered_frames(walk.returns[stack->count]);
    if (walk.is_completed)
        return DWARF_CB_ABORT;
    walk.meet(code - (stack->count > 0));
    libdw.dwfl_frame_pc(frame, &code, &was_interrupted);
    stack->code[stack->count] = code - (stack->count > 0 && !was_interrupted);
    stack->count++;
    return DWARF_CB_OK;
}

static void unwind_once(struct unwound_stack *stack)
{
    walk.stack = stack;
    stack->count = 0;
    if (!is_attached || (libdw.dwfl_getthread_frames(session, getpid(), add_frame, NULL) != 0 &&
                         !walk.is_completed))
        stack->is_cut = true;
    if (stack->count == 0)
        stack->code[stack->count++] = walk.registers.of[PROGRAM_COUNTER];
    walk.stack = NULL;
}

#if defined(__x86_64__)
static uint64_t function_at(uintptr_t code)
{
    Dwfl_Module *module = libdw.dwfl_addrmodule(session, code);
    return module ? stint_libdw_function_start(&libdw, module, code) : 0;
}

/* Tells whether a word may be the address to which the function at `code` will return. A frame's
 * variables may still hold such addresses from earlier calls, but those called other functions. */
static bool may_be_return_from(uint64_t word, uintptr_t code)
{
    enum { DIRECT_CALL = 0xe8, INDIRECT_CALL = 0xff, LONGEST_CALL = 7 };
    unsigned char before[LONGEST_CALL];
    int32_t distance = 0;
    if (word < SMALLEST_PAGE ||
        stint_read_memory(word - sizeof before, before, sizeof before) != sizeof before)
        return false;
    memcpy(&distance, before + sizeof before - sizeof distance, sizeof distance);
    const uint64_t target = word + (uint64_t)(int64_t)distance;
    if (before[sizeof before - 1 - sizeof distance] != DIRECT_CALL)
        return memchr(before, INDIRECT_CALL, sizeof before - 1) != NULL;
    walk.meet(word - 1);
    return target == function_at(code) || target != function_at(target);
}

/* A frame of varying size is found by its frame pointer, which the kernel does not tell of a thread
 * that is blocked. This seeks it on the stack, and takes only one that leads to the stack's end. */
static void guess_frame_pointer(struct unwound_stack *stack)
{
    enum { ALIGNMENT = 16 };
    uint64_t words[SMALLEST_PAGE / sizeof(uint64_t)];
    struct unwound_stack trial;
    const uint64_t first = (walk.read_up_to + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    unsigned guesses = 0;
    for (uint64_t at = first; at < first + FARTHEST_FRAME_POINTER; at += sizeof words) {
        const size_t count = stint_read_memory(at, words, sizeof words) / sizeof *words;
        for (size_t i = 0; i + 1 < count; i += 2) {
            if (!may_be_return_from(words[i + 1], stack->code[stack->count - 1]))
                continue;
            walk.registers.of[FRAME_POINTER] = at + i * sizeof *words;
            unwind_once(&trial);
            if (!trial.is_cut)
                *stack = trial;
            if (!trial.is_cut || ++guesses == MOST_GUESSES)
                return;
        }
    }
}
#else
static void guess_frame_pointer(struct unwound_stack *stack)
{
    (void)stack;
}
#endif

void stint_unwind(const struct stopped_thread *thread, void (*meet)(uintptr_t code),
                  struct unwound_stack *stack)
{
    walk = (struct walk){.thread = thread, .registers = thread->registers, .meet = meet};
    if (thread->lacks_registers)
        walk.registers.of[FRAME_POINTER] = UNKNOWN_POINTER;
    walk.read_up_to = walk.registers.of[STACK_POINTER];
    meet(walk.registers.of[PROGRAM_COUNTER]);
    unwind_once(stack);
    if (thread->lacks_registers && walk.lacks_frame_pointer)
        guess_frame_pointer(stack);
    if (thread->copy && !stack->is_cut) {
        remembered.stack = *stack;
        memcpy(remembered.returns, walk.returns, stack->count * sizeof *walk.returns);
    }
    walk.thread = NULL;
}
