#include "grammar/xml/unordered.h"

#include "grammar/xml/order.h"
#include "grammar/xml/tuning.h"

#include <string.h>

/* Replaces what `children` held by the first child of each name. */
static inq_status list_children(const inq_xml_document *d, size_t parent, inq_indices *children)
{
    const size_t end = inq_xml_subtree_end(d, parent);
    children->size = 0;
    for (size_t child = parent + 1; child < end; child = inq_xml_subtree_end(d, child)) {
        size_t i = 0;
        while (i < children->size &&
               d->elements.at[children->at[i]].label != d->elements.at[child].label)
            i++;
        if (i == children->size)
            INQ_TRY(INQ_PUSH(*children, (uint32_t)child));
    }
    return INQ_OK;
}

static size_t relabel(inq_xml_document *document, const char *old, const char *new)
{
    size_t count = 0;
    for (size_t i = 0; i < document->elements.size; i++)
        if (document->elements.at[i].label == old)
            document->elements.at[i].label = new, count++;
    return count;
}

/* Asks about an example with the children of these elements sorted, and then shuffled. */
static inq_status try_orders(inq_xml_survey *s, size_t example, const char *old, const char *new,
                             bool *accepted)
{
    inq_random random = inq_random_from(example);
    for (uint32_t order = 0; order <= inq_xml_tuning.shuffles && *accepted; order++) {
        INQ_TRY(inq_xml_begin_draft(s, example));
        if (!relabel(&s->draft, old, new))
            break;
        INQ_TRY(inq_xml_reorder(&s->draft, order ? &random : NULL));
        INQ_TRY(inq_xml_ask(s, INQ_WORKING, accepted));
    }
    return *accepted ? INQ_OK : inq_xml_ask(s, INQ_CONFIRMED, accepted);
}

static inq_status try_name(inq_xml_survey *s, inq_xml_place place, const inq_indices *children)
{
    const char *old = inq_xml_name_at(s, place)->label, *new;
    const int size = (int)strcspn(old, "\n");
    bool is_free = true, repeats = true;
    INQ_TRY(inq_string_pool_take(
        &s->pool, g_strdup_printf("%.*s" INQ_XML_UNORDERED "%s", size, old, old + size), &new));
    INQ_TRY(try_orders(s, place.example, old, new, &is_free));
    for (size_t i = 0; i < children->size && is_free && repeats; i++) {
        INQ_TRY(inq_xml_draft_repeated(s, (inq_xml_place){place.example, children->at[i]}));
        INQ_TRY(inq_xml_ask(s, INQ_CONFIRMED, &repeats));
    }
    for (size_t i = 0; i < s->examples.size && is_free && !repeats; i++)
        INQ_TRY(try_orders(s, i, old, new, &is_free));
    for (size_t i = 0; i < s->examples.size && is_free && !repeats; i++)
        relabel(&s->examples.at[i], old, new);
    return INQ_OK;
}

inq_status inq_xml_find_unordered(inq_xml_survey *survey)
{
    INQ_AUTO inq_indices children = {0};
    for (size_t name = 0; name < survey->names.size; name++) {
        inq_xml_place widest = {0};
        size_t most = 0;
        for (uint32_t i = 0; i < survey->examples.size; i++) {
            const inq_xml_document *example = &survey->examples.at[i];
            for (uint32_t k = 0; k < example->elements.size; k++) {
                if (example->elements.at[k].label != survey->names.at[name].label)
                    continue;
                INQ_TRY(list_children(example, k, &children));
                if (children.size > most)
                    widest = (inq_xml_place){i, k}, most = children.size;
            }
        }
        if (most < inq_xml_tuning.least_unordered)
            continue;
        INQ_TRY(list_children(&survey->examples.at[widest.example], widest.element, &children));
        INQ_TRY(try_name(survey, widest, &children));
    }
    for (size_t i = 0; i < survey->examples.size; i++)
        INQ_TRY(inq_xml_reorder(&survey->examples.at[i], NULL));
    return inq_xml_survey_index(survey);
}
