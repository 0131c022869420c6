/* The files that a command may read, as far as its words tell. */
#pragma once

#include <inquest/box.h>

#include <glib.h>

/* The program, its arguments, and the words in them and in its shell scripts, as inq_facts.files
 * lists them. Most are no path at all, which costs only a look at the file system. Release them
 * with g_strfreev(). */
GStrv inq_command_paths(const inq_process_options *options);
