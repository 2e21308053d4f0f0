/* Reads the process's environment without getenv. A host such as bash defines a getenv, setenv and
 * putenv of its own, which give wrong answers before its main has run. */
#pragma once

/* Returns the value of a variable, or null if it is not set. */
const char *stint_getenv(const char *name);
/* Returns the place in the environment that holds "NAME=VALUE", or null. */
char **stint_environment_entry(const char *name);
