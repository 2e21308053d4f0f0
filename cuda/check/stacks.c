/* The check preloads this, so that a crash prints its stack, and SIGQUIT that of the thread which
 * gets it. A debugger may be absent, or not be allowed to attach. */
#include <execinfo.h>
#include <signal.h>
#include <unistd.h>

enum { MOST_FRAMES = 64 };

static void print_stack(int signal_number)
{
    static const char heading[] = "Stack:\n";
    void *frames[MOST_FRAMES];
    // NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c): the unwinder has been loaded already.
    if (write(STDERR_FILENO, heading, sizeof heading - 1) > 0)
        backtrace_symbols_fd(frames, backtrace(frames, MOST_FRAMES), STDERR_FILENO);
    // NOLINTEND(bugprone-signal-handler,cert-sig30-c)
    if (signal_number != SIGQUIT) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

__attribute__((constructor)) static void set_handlers(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGQUIT};
    void *frame = NULL;
    backtrace(&frame, 1);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        signal(signals[i], print_stack);
}
