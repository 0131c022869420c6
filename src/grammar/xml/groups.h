/* Names for the long choices of elements that a schema has more than once. A schema is written
 * twice, and the first time only counts them. */
#pragma once

#include "base/table.h"
#include "grammar/xml/labels.h"

/* All zeros is empty. */
typedef struct {
    inq_table sets;    /* the expressions */
    inq_indices uses;  /* of each */
    inq_indices names; /* of each, in `taken` */
    inq_names *taken;  /* by groups and other definitions */
    bool are_counted;
} inq_xml_groups;

void inq_xml_groups_clear(inq_xml_groups *groups);

/* Takes the name "outer.inner" or "inner", with a number if need be. */
INQ_MUST_CHECK inq_status inq_xml_take_name(inq_xml_groups *groups, inq_xml_span outer,
                                            inq_xml_span inner, uint32_t *name);

/* Notes a choice of `size` elements in `parent`. Gives its name if it is to have one, or null. */
INQ_MUST_CHECK inq_status inq_xml_use_group(inq_xml_groups *groups, uint32_t set, size_t size,
                                            const char *parent, const char **name);

/* Null for a choice that is used only once. */
const char *inq_xml_group_name(const inq_xml_groups *groups, uint32_t group);
