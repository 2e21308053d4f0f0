/* The process's environment, read without getenv. A host such as bash defines a getenv, setenv and
 * putenv of its own, which give wrong answers before its main has run. */
#ifndef STINT_BASE_ENVIRONMENT_H
#define STINT_BASE_ENVIRONMENT_H

/* The value of a variable, or null if it is not set. */
const char *stint_getenv(const char *name);
/* Where the environment holds its "NAME=VALUE", or null. */
char **stint_environment_entry(const char *name);

#endif
