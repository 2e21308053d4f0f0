/* What a process that is cut short says on standard error. */
#ifndef STINT_MODULES_RESCUE_LAST_WORDS_H
#define STINT_MODULES_RESCUE_LAST_WORDS_H

/* Its fate, each thread's open regions, and where its arena went, or with `error` why it did not.
 * Safe in a signal handler. Hold the arena. */
void stint_say_last_words(const char *path, int error);

#endif
