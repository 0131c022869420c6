/* The words in which biologists write readings, and what an experiment fixes. */
#pragma once

#include <inquest/network.h>

#include "base/memory.h"
#include "io/items.h"

typedef struct {
    uint32_t wire, level;
} inq_fixed_wire;

typedef INQ_ARRAY(inq_fixed_wire) inq_fixed_wires;

/* Gives 0, 1 or INQ_NO_LEVEL for a reading such as "1", "off" or "NA", or else INQ_NONE. */
uint32_t inq_reading_level(const char *cell);

/* Gives 0 or 1 for a word such as "KO" or "overexpressed", or else INQ_NONE. */
uint32_t inq_fixing_level(const char *cell);

/* Adds the settings of a text such as "p53=0, MDM2 OE". Unless `level` is INQ_NO_LEVEL, the text is
 * a list of bare names instead, which are fixed to that. */
INQ_MUST_CHECK inq_status inq_settings_parse(const char *text, uint32_t level, inq_name_scope wires,
                                             inq_fixed_wires *settings);

/* Fills in a row. INQ_BAD_INPUT if a wire is fixed to both values. */
INQ_MUST_CHECK inq_status inq_settings_apply(const inq_fixed_wire *settings, size_t size,
                                             const inq_names *wires, uint8_t *fixed);
