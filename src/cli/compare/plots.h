/* A history's plots: a line each for a terminal, or a page for a browser. */
#ifndef STINT_CLI_COMPARE_PLOTS_H
#define STINT_CLI_COMPARE_PLOTS_H

#include "cli/compare/past.h"

/* Both show the whole run, the paths of the first changes, and the paths with the most time of
 * their own. With `has_all` they show every path. */
void write_text_plots(const struct past *past, size_t changes_told, bool has_all);
/* The page has the sheet's sentences too. */
void write_history_page(const struct past *past, const struct sheet *sheet, size_t changes_told,
                        bool has_all);

#endif
