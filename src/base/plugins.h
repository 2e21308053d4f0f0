/* Loading the back ends that are libraries of their own, so that no program needs what they need.
 */
#ifndef STINT_BASE_PLUGINS_H
#define STINT_BASE_PLUGINS_H

/* The entry of the back end in that file, which lies beside this library, on the loader's path or
 * where it was installed. Null if there is none, with the loader's reason, which the next call
 * ends. */
void *stint_plugin_entry(const char *file, const char *entry, const char **reason);

#endif
