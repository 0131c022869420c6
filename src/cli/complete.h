/* Completions for the shell, from the commands' declarations. */
#ifndef INQ_CLI_COMPLETE_H
#define INQ_CLI_COMPLETE_H

/* What the last of these words, typed after "inquest", may become. Where nothing is printed, the
 * shell offers files. */
void cli_print_completions(const char *const *words);

#endif
