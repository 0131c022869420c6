#include "grammar/xml/groups.h"

#include <glib.h>

enum {
    LEAST_MEMBERS = 4
};

void inq_xml_groups_clear(inq_xml_groups *groups)
{
    inq_table_clear(&groups->sets);
    INQ_FREE(groups->uses.at, groups->names.at);
    inq_names_free(groups->taken);
}

inq_status inq_xml_take_name(inq_xml_groups *groups, inq_xml_span outer, inq_xml_span inner,
                             uint32_t *name)
{
    g_autofree char *stem = g_strdup_printf("%.*s%s%.*s", outer.size, outer.at,
                                            outer.size ? "." : "", inner.size, inner.at);
    g_autofree char *unique = g_strdup(g_strdelimit(stem, ":", '.'));
    if (!groups->taken)
        INQ_TRY(inq_names_new(&groups->taken));
    for (uint32_t number = 2; inq_names_find(groups->taken, unique) != INQ_NONE; number++) {
        g_free(unique);
        unique = g_strdup_printf("%s.%u", stem, number);
    }
    return inq_names_add(groups->taken, unique, name);
}

const char *inq_xml_group_name(const inq_xml_groups *groups, uint32_t group)
{
    return groups->uses.at[group] > 1 ? inq_names_at(groups->taken, groups->names.at[group]) : NULL;
}

inq_status inq_xml_use_group(inq_xml_groups *groups, uint32_t set, size_t size, const char *parent,
                             const char **name)
{
    uint32_t group;
    *name = NULL;
    if (size < LEAST_MEMBERS)
        return INQ_OK;
    INQ_TRY(inq_table_add(&groups->sets, &set, sizeof set, &group));
    if (group == groups->uses.size) {
        INQ_TRY(INQ_PUSH(groups->uses, 0));
        INQ_TRY(INQ_PUSH(groups->names, 0));
        INQ_TRY(inq_xml_take_name(groups, inq_xml_label_of(parent).local,
                                  inq_xml_label_of("child").local, &INQ_LAST(groups->names)));
    }
    if (groups->are_counted)
        *name = inq_xml_group_name(groups, group);
    else
        groups->uses.at[group]++;
    return INQ_OK;
}
