/* Completions for the shell, from the commands' declarations. */
#pragma once

/* What the last of these words, typed after "inquest", may become. Where nothing is printed, the
 * shell offers files. */
void cli_print_completions(const char *const *words);
