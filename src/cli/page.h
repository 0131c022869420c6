/* The page of --html: the report, and what only a page needs. */
#pragma once

#include "cli/run.h"

/* These do nothing unless a page is wanted. The first takes `value` over. */
void cli_page_add(cli_run *run, const char *key, json_t *value);
void cli_page_add_items(cli_run *run, const inq_names *names);

/* A file for the page to offer, by the last part of `path`. */
void cli_page_add_file(cli_run *run, const char *path, const char *bytes, size_t size);

/* `closing` is what the terminal is about to be told. */
inq_status cli_page_write(cli_run *run, const char *report, const char *closing);
