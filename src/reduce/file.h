#pragma once

#include <inquest/reduce.h>

/* The kind of the questions about a file and its parts. */
inq_ask inq_file_ask(const char *bytes, size_t size, inq_reduce_by by);
