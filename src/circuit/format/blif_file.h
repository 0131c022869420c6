/* The lines of a BLIF file, divided into its models. They are kept, since a model is read once for
 * each of its instances and may come after them. */
#pragma once

#include "circuit/format/netlist.h"

typedef struct {
    uint32_t start;  /* in the file's text */
    uint32_t number; /* in the source */
    uint32_t part;   /* the model that this line puts in, or INQ_NONE */
} inq_blif_line;

typedef struct {
    uint32_t first, end; /* its lines */
    bool is_black_box, is_part;

    /* With its parts put in. The height is 0 until they are measured. */
    double bytes;
    uint32_t height;
    bool is_being_measured;
} inq_blif_model;

typedef struct {
    INQ_ARRAY(char) text; /* each line with its continuations, without comments, and a zero */
    INQ_ARRAY(inq_blif_line) lines;
    inq_table names; /* of the models */
    INQ_ARRAY(inq_blif_model) models;
    uint32_t top;
} inq_blif_file;

/* Refuses a model that contains itself, and a top model that is too large with its parts. */
INQ_MUST_CHECK inq_status inq_blif_file_read(inq_netlist *netlist, inq_blif_file *file);
void inq_blif_file_clear(inq_blif_file *file);

/* If the line has this command, the word after it and that word's length; or else null. */
const char *inq_blif_argument(const inq_blif_file *file, uint32_t line, const char *command,
                              size_t *length);
