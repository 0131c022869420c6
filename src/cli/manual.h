/* Manual pages in roff, from the commands' declarations. The build asks for them by --manual. */
#pragma once

/* The page of this name, or the names of all if it is null. */
void cli_print_manual(const char *page);
