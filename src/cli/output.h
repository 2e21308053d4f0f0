/* The option -o of every command: standard output goes to a file, which is replaced whole or not
 * at all. */
#ifndef STINT_CLI_OUTPUT_H
#define STINT_CLI_OUTPUT_H

/* A null path leaves standard output as it is. */
void output_begin(const char *path);
/* Puts the file in place. If the command ends before this, the old file stays. */
void output_end(void);

#endif
