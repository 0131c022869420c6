#include "grammar/xml/order.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t rank; /* of its name, when shuffling */
    const char *label;
    size_t first, end;
} child_range;

static int compare_children(const void *one, const void *other)
{
    const child_range *a = one, *b = other;
    const int order = a->rank != b->rank ? INQ_ORDER(a->rank, b->rank)
                                         : inq_xml_label_compare(a->label, b->label);
    return order ? order : INQ_ORDER(a->first, b->first);
}

static inq_status reorder_children(inq_xml_document *d, size_t parent, inq_random *random)
{
    const size_t end = inq_xml_subtree_end(d, parent);
    const uint64_t seed = random ? inq_random_bits(random) : 0;
    INQ_AUTO INQ_ARRAY(child_range) children = {0};
    INQ_AUTO inq_xml_element *old = NULL;
    for (size_t first = parent + 1; first < end; first = INQ_LAST(children).end) {
        const char *label = d->elements.at[first].label;
        INQ_TRY(INQ_PUSH(children, (child_range){random ? inq_mix(seed + g_str_hash(label)) : 0,
                                                 label, first, inq_xml_subtree_end(d, first)}));
    }
    if (!children.size)
        return INQ_OK;
    qsort(children.at, children.size, sizeof *children.at, compare_children);
    INQ_TRY(INQ_CLONE(old, d->elements.at + parent, end - parent));
    for (size_t i = 0, next = parent + 1; i < children.size; i++)
        for (size_t k = children.at[i].first; k < children.at[i].end; k++)
            d->elements.at[next++] = old[k - parent];
    return INQ_OK;
}

inq_status inq_xml_reorder(inq_xml_document *document, inq_random *random)
{
    for (size_t i = 0; i < document->elements.size; i++)
        if (inq_xml_is_unordered(document->elements.at[i].label))
            INQ_TRY(reorder_children(document, i, random));
    return INQ_OK;
}

inq_status inq_xml_check_order(const inq_xml_document *document)
{
    const inq_xml_element *at = document->elements.at;
    for (size_t i = 0; i < document->elements.size; i++) {
        const size_t end = inq_xml_is_unordered(at[i].label) ? inq_xml_subtree_end(document, i) : 0;
        for (size_t child = i + 1, next; child < end; child = next) {
            next = inq_xml_subtree_end(document, child);
            if (next < end && inq_xml_label_compare(at[child].label, at[next].label) > 0)
                return INQ_FAIL(INQ_BAD_INPUT, "this graph is no XML document");
        }
    }
    return INQ_OK;
}
