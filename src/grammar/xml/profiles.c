/* A place is probed one field at a time: without the field, then with values of each class, and
 * where no class will do, with the values of the examples and their shapes. Fields are taken away
 * and added cumulatively, so that of two that exclude each other a profile has only one. */
#include "grammar/xml/profiles.h"

#include "grammar/xml/tuning.h"

#include <string.h>

static bool takes(const inq_xml_survey *s, uint32_t probe, uint32_t slot, uint32_t symbol)
{
    for (; symbol != INQ_NONE;
         symbol = inq_value_wider(s->symbols, inq_names_at(s->symbols, symbol))) {
        const uint32_t key[] = {probe, slot, symbol};
        const uint32_t number = inq_table_find(&s->judged, key, sizeof key);
        if (number != INQ_NONE)
            return s->verdicts.at[number];
    }
    return false;
}

uint64_t inq_xml_profiles_with(const inq_xml_survey *survey, uint32_t slot, uint32_t symbol)
{
    const inq_xml_name *name = &survey->names.at[survey->slots.at[slot].element];
    uint64_t found = 0;
    for (size_t i = 0; i < name->profiles.size; i++)
        found |= (uint64_t)takes(survey, name->profiles.at[i].probe, slot, symbol) << i;
    return found;
}

typedef struct {
    inq_xml_survey *survey;
    inq_xml_place place;
    inq_confidence confidence;
    uint32_t number;
    inq_indices verdicts;            /* each a slot, a symbol and a verdict */
    inq_xml_fields own, least, most; /* the markup there, and with fields taken away and added */
    size_t field;                    /* under test, in these */
    uint32_t slot;
} place_probe;

static void probe_clear(place_probe *p)
{
    INQ_FREE(p->verdicts.at, p->own.at, p->least.at, p->most.at);
}

static bool is_taken(const place_probe *p, const char *value)
{
    return takes(p->survey, p->number, p->slot, inq_value_read(p->survey->symbols, value));
}

/* Only a verdict that the wider symbols do not imply is kept. */
static inq_status judge(place_probe *p, const char *label, bool verdict)
{
    inq_xml_survey *s = p->survey;
    uint32_t key[] = {p->number, p->slot, inq_names_find(s->symbols, label)}, number;
    if (verdict == takes(s, p->number, p->slot,
                         key[2] == INQ_NONE ? inq_value_wider(s->symbols, label) : key[2]))
        return INQ_OK;
    if (key[2] == INQ_NONE)
        INQ_TRY(inq_names_add(s->symbols, label, &key[2]));
    INQ_TRY(inq_table_add(&s->judged, key, sizeof key, &number));
    INQ_TRY(INQ_RESIZE(s->verdicts, inq_table_size(&s->judged)));
    s->verdicts.at[number] = verdict;
    return INQ_APPEND(p->verdicts, ((uint32_t[]){p->slot, key[2], verdict}), 3);
}

static inq_status judge_class(place_probe *p, uint32_t class, bool verdict)
{
    return judge(p, inq_names_at(p->survey->symbols, class), verdict);
}

/* Drafts the example with this markup in the place, but another value in the field under test. */
static inq_status draft_with(place_probe *p, const inq_xml_fields *markup, const char *value)
{
    inq_xml_document *draft = &p->survey->draft;
    INQ_TRY(inq_xml_begin_draft(p->survey, p->place.example));
    INQ_TRY(inq_xml_set_fields(draft, p->place.element, markup->at, markup->size));
    draft->fields.at[draft->fields.size - markup->size + p->field].value = value;
    return INQ_OK;
}

static inq_status ask_with(place_probe *p, const inq_xml_fields *markup, const char *value,
                           bool *accepted)
{
    INQ_TRY(draft_with(p, markup, value));
    return inq_xml_ask(p->survey, p->confidence, accepted);
}

/* A symbol is taken if a small instance and a large one are. */
static inq_status try_symbol(place_probe *p, const char *label, bool *accepted)
{
    g_autofree char *small = inq_value_instance(label, 0), *large = inq_value_large_instance(label);
    INQ_TRY(ask_with(p, &p->own, small, accepted));
    if (*accepted && strcmp(label, inq_names_at(p->survey->symbols, INQ_VALUE_TEXT)) != 0)
        INQ_TRY(ask_with(p, &p->own, large, accepted));
    return judge(p, label, *accepted);
}

static inq_status try_class(place_probe *p, uint32_t class, bool *accepted)
{
    return try_symbol(p, inq_names_at(p->survey->symbols, class), accepted);
}

/* The classes of a field's values in the examples, as bits. */
static uint32_t classes_seen(const inq_xml_slot *slot)
{
    uint32_t seen = 0;
    for (size_t i = 0; i < slot->values.size; i++)
        seen |= 1U << inq_value_class_of(slot->values.at[i]);
    return seen;
}

/* Any text stands for all classes. A field that takes neither names nor the class of any of its
 * values is an enumeration, and is spared the others. */
static inq_status try_classes(place_probe *p, const char *known)
{
    const bool is_text = *p->own.at[p->field].label != '@';
    bool any, some, accepted;
    INQ_TRY(try_class(p, INQ_VALUE_TEXT, &any));
    some = any;
    if (!some)
        INQ_TRY(try_class(p, inq_value_class_of(known), &some));
    if (!some)
        INQ_TRY(try_class(p, INQ_VALUE_NAME, &some));
    const uint32_t seen = some ? 0 : classes_seen(&p->survey->slots.at[p->slot]);
    for (uint32_t class = INQ_VALUE_POSITIVE; !some && class < INQ_VALUE_TEXT; class ++)
        if (seen >> class & 1)
            INQ_TRY(try_class(p, class, &some));
    for (uint32_t class = INQ_VALUE_ZERO; some && class < INQ_VALUE_TEXT; class ++)
        INQ_TRY(any ? judge_class(p, class, true) : try_class(p, class, &accepted));
    return is_text ? INQ_OK : try_class(p, INQ_VALUE_EMPTY, &accepted);
}

/* The identifiers of the examples are taken unasked, since here they would occur twice. */
static inq_status try_value(place_probe *p, const char *value, bool may_select)
{
    const inq_xml_label label = inq_xml_label_of(p->own.at[p->field].label);
    g_autofree char *shape = inq_value_shape(value), *literal = inq_value_literal(value);
    bool accepted = is_taken(p, value);
    if (!accepted && shape)
        INQ_TRY(try_symbol(p, shape, &accepted));
    if (label.role || value == p->own.at[p->field].value)
        accepted = true;
    else if (!accepted || may_select)
        INQ_TRY(ask_with(p, &p->own, value, &accepted));
    return judge(p, literal, accepted);
}

/* The values that the attribute has on other elements, and the opposite of a known one. */
static inq_status try_other_values(place_probe *p, const char *known)
{
    static const char *const opposites[] = {"true", "false", "yes", "no", "on", "off", "1", "0"};
    const inq_xml_survey *s = p->survey;
    const char *label = s->slots.at[p->slot].label;
    for (size_t i = 0; i < INQ_COUNT_OF(opposites); i++) {
        if (strcmp(known, opposites[i]) != 0)
            continue;
        INQ_TRY(try_value(p, opposites[i ^ 1], false));
        for (size_t k = 0; k < 2 && (i < 2 || i >= 6); k++)
            INQ_TRY(try_value(p, opposites[(i < 2 ? 6 : 0) + k], false));
    }
    uint32_t left = *label == '@' ? inq_xml_tuning.borrowed_values : 0;
    for (size_t slot = 0; slot < s->slots.size; slot++) {
        const inq_xml_slot *other = &s->slots.at[slot];
        for (size_t i = 0;
             slot != p->slot && other->label == label && i < other->values.size && left;
             i++, left--)
            INQ_TRY(try_value(p, other->values.at[i], false));
    }
    return INQ_OK;
}

static inq_status try_values(place_probe *p, const char *known)
{
    const inq_xml_slot *slot = &p->survey->slots.at[p->slot];
    const inq_xml_label label = inq_xml_label_of(slot->label);
    if (inq_field_refers(label.role)) {
        for (uint32_t class = INQ_VALUE_ZERO; class < INQ_VALUE_CLASSES; class ++)
            INQ_TRY(judge_class(p, class, true));
        return INQ_OK;
    }
    const bool may_select = !label.is_text && slot->values.size <= inq_xml_tuning.few_values;
    INQ_TRY(try_classes(p, known));
    for (size_t i = 0; i < slot->values.size; i++)
        INQ_TRY(try_value(p, slot->values.at[i], may_select));
    return label.role ? INQ_OK : try_other_values(p, known);
}

/* Takes from the draft the references to a space, or the elements that have one. */
static void drop_references(inq_xml_document *draft, const char *space, bool with_elements)
{
    size_t kept = 0;
    for (size_t i = 0; i < draft->elements.size;) {
        bool refers = false;
        for (INQ_FIELDS_OF(field, draft, i)) {
            const inq_xml_label label = inq_xml_label_of(field->label);
            if (field->value && inq_field_refers(label.role) && strcmp(label.space, space) == 0)
                field->value = NULL, refers = true;
        }
        if (refers && with_elements && i)
            i = inq_xml_subtree_end(draft, i);
        else
            draft->elements.at[kept++] = draft->elements.at[i++];
    }
    draft->elements.size = kept;
}

/* An identifier is not required just because the example refers to it. */
static inq_status try_absence(place_probe *p)
{
    const inq_xml_label label = inq_xml_label_of(p->own.at[p->field].label);
    bool accepted;
    INQ_TRY(ask_with(p, &p->least, NULL, &accepted));
    for (int with_elements = 0; with_elements < 2 && !accepted && inq_field_identifies(label.role);
         with_elements++) {
        INQ_TRY(draft_with(p, &p->own, NULL));
        drop_references(&p->survey->draft, label.space, with_elements);
        INQ_TRY(inq_xml_ask(p->survey, p->confidence, &accepted));
        if (accepted)
            return judge_class(p, INQ_VALUE_ABSENT, true);
    }
    if (accepted)
        p->least.at[p->field].value = NULL;
    return judge_class(p, INQ_VALUE_ABSENT, accepted);
}

/* Gives a value that the place takes in a field that it lacks, or null. */
static inq_status try_presence(place_probe *p, const char **value)
{
    const inq_xml_slot *slot = &p->survey->slots.at[p->slot];
    const size_t size = INQ_MIN(slot->values.size, inq_xml_tuning.few_values);
    bool accepted = false;
    for (size_t i = 0; i < INQ_MAX(size, 1) && !accepted; i++) {
        *value = size ? slot->values.at[i] : "Text";
        INQ_TRY(ask_with(p, &p->most, *value, &accepted));
    }
    p->most.at[p->field].value = *value = accepted ? *value : NULL;
    return judge_class(p, INQ_VALUE_ABSENT, true);
}

/* An identifier or reference cannot be pinned, since its value changes as it must. */
static inq_status probe_field(place_probe *p, bool pinned)
{
    const char *value = p->own.at[p->field].value;
    if (pinned && !value)
        return judge_class(p, INQ_VALUE_ABSENT, true);
    if (!pinned)
        INQ_TRY(value ? try_absence(p) : try_presence(p, &value));
    if (!value)
        return INQ_OK;
    if (!pinned || inq_xml_label_of(p->own.at[p->field].label).role)
        INQ_TRY(try_values(p, value));
    g_autofree char *literal = inq_value_literal(value);
    return judge(p, literal, true);
}

static inq_status probe(place_probe *p, bool pinned)
{
    const inq_xml_name *name = inq_xml_name_at(p->survey, p->place);
    p->number = p->survey->probes++;
    p->verdicts.size = 0;
    INQ_TRY(inq_xml_markup_at(p->survey, p->place, &p->own));
    INQ_TRY(inq_xml_markup_at(p->survey, p->place, &p->least));
    INQ_TRY(inq_xml_markup_at(p->survey, p->place, &p->most));
    for (p->field = 0; p->field < name->slots.size; p->field++) {
        p->slot = name->slots.at[p->field];
        INQ_TRY(probe_field(p, pinned));
    }
    return INQ_OK;
}

/* A profile that another place has too needs no repeats. A new one is probed again. */
inq_status inq_xml_add_profile(inq_xml_survey *survey, inq_xml_place place, bool pinned)
{
    INQ_AUTO_CLEAR(probe_clear) place_probe p = {survey, place, INQ_WORKING};
    inq_xml_name *name = inq_xml_name_at(survey, place);
    const uint32_t known = inq_table_size(&survey->profiles);
    uint32_t number;
    INQ_TRY(probe(&p, pinned));
    INQ_TRY(
        inq_table_add(&survey->profiles, p.verdicts.at, p.verdicts.size * sizeof number, &number));
    if (number < known)
        return INQ_OK;
    if (name->profiles.size == INQ_MOST_PROFILES) {
        const inq_xml_span written = inq_xml_label_of(name->label).written;
        return INQ_FAIL(INQ_TOO_LARGE,
                        "<%.*s> takes its attributes and text in more than %d ways, the limit; the "
                        "black box may compare or add up values",
                        written.size, written.at, INQ_MOST_PROFILES);
    }
    p.confidence = INQ_CONFIRMED;
    INQ_TRY(probe(&p, pinned));
    return INQ_PUSH(name->profiles, (inq_xml_profile){p.number, place});
}

/* ---- Which places ---- */

static bool has_attribute(const inq_xml_survey *s, const inq_xml_name *name, const char *label)
{
    for (size_t i = 0; i < name->slots.size; i++)
        if (inq_xml_label_compare(s->slots.at[name->slots.at[i]].label, label) == 0)
            return true;
    return false;
}

/* Tries on an element each attribute that only others have. Those of XML Schema itself, which any
 * element may have, are left where they are. */
static inq_status borrow_attributes(inq_xml_survey *s, uint32_t number, size_t lenders)
{
    const inq_xml_name *name = &s->names.at[number];
    INQ_AUTO_CLEAR(inq_table_clear) inq_table labels = {0};
    INQ_AUTO_CLEAR(probe_clear) place_probe p = {s, name->first};
    for (size_t lender = 0; lender < lenders; lender++) {
        const char *label = s->slots.at[lender].label;
        const uint32_t size = inq_table_size(&labels);
        uint32_t slot;
        bool accepted;
        INQ_TRY(inq_table_add(&labels, &label, sizeof label, &slot));
        if (slot < size || has_attribute(s, name, label) || strstr(label, "XMLSchema-instance}"))
            continue;
        const char *value = s->slots.at[lender].values.at[0];
        INQ_TRY(inq_xml_markup_at(s, p.place, &p.own));
        p.field = p.own.size;
        INQ_TRY(INQ_PUSH(p.own, (inq_xml_field){label}));
        p.confidence = INQ_WORKING;
        INQ_TRY(ask_with(&p, &p.own, value, &accepted));
        if (!accepted)
            continue;
        INQ_TRY(inq_xml_ask(s, INQ_CONFIRMED, &accepted));
        INQ_TRY(inq_xml_add_slot(s, number, label, &slot));
        INQ_TRY(INQ_PUSH(s->slots.at[slot].values, value));
    }
    return INQ_OK;
}

/* Places are alike if they have the same name, parent and grandparent, and, where an attribute
 * might select them, children of the same names. `path` has the names down to the place. */
static inq_status sort_place(inq_xml_survey *s, inq_xml_place place, const inq_indices *path,
                             inq_table *sorts, uint32_t *sort)
{
    const inq_xml_document *example = &s->examples.at[place.example];
    const bool may_select = s->names.at[INQ_LAST(*path)].slots.size > 1;
    const size_t end = may_select ? inq_xml_subtree_end(example, place.element) : 0;
    INQ_AUTO inq_indices key = {0};
    for (size_t up = 1; up <= 3; up++)
        INQ_TRY(INQ_PUSH(key, up <= path->size ? path->at[path->size - up] : INQ_NONE));
    for (uint32_t child = place.element + 1; child < end;
         child = (uint32_t)inq_xml_subtree_end(example, child)) {
        const uint32_t name =
            (uint32_t)(inq_xml_name_at(s, (inq_xml_place){place.example, child}) - s->names.at);
        if (!inq_is_listed(key.at + 3, (uint32_t)key.size - 3, name))
            INQ_TRY(INQ_PUSH(key, name));
    }
    inq_indices_sort(key.at + 3, key.size - 3);
    return inq_table_add(sorts, key.at, key.size * sizeof *key.at, sort);
}

/* The latest probe of each sort of place. */
typedef struct {
    inq_table sorts;
    inq_indices probes;
    inq_indices path;
    inq_xml_fields markup;
} place_index;

static void index_clear(place_index *index)
{
    inq_table_clear(&index->sorts);
    INQ_FREE(index->probes.at, index->path.at, index->markup.at);
}

static inq_status visit(inq_xml_survey *s, place_index *index, inq_xml_place place)
{
    const inq_xml_name *name = inq_xml_name_at(s, place);
    uint32_t sort;
    index->path.size = s->examples.at[place.example].elements.at[place.element].depth;
    INQ_TRY(INQ_PUSH(index->path, (uint32_t)(name - s->names.at)));
    INQ_TRY(sort_place(s, place, &index->path, &index->sorts, &sort));
    INQ_TRY(inq_xml_markup_at(s, place, &index->markup));
    bool is_covered = sort < index->probes.size;
    for (size_t i = 0; is_covered && i < name->slots.size; i++)
        is_covered = takes(s, index->probes.at[sort], name->slots.at[i],
                           inq_value_read(s->symbols, index->markup.at[i].value));
    if (is_covered)
        return INQ_OK;
    INQ_TRY(INQ_RESIZE(index->probes, inq_table_size(&index->sorts)));
    index->probes.at[sort] = s->probes;
    return inq_xml_add_profile(s, place, false);
}

inq_status inq_xml_find_profiles(inq_xml_survey *survey)
{
    INQ_AUTO_CLEAR(index_clear) place_index index = {0};
    const size_t lenders = survey->slots.size;
    for (uint32_t name = 0; name < survey->names.size; name++)
        INQ_TRY(borrow_attributes(survey, name, lenders));
    for (uint32_t i = 0; i < survey->examples.size; i++)
        for (uint32_t k = 0; k < survey->examples.at[i].elements.size; k++)
            INQ_TRY(visit(survey, &index, (inq_xml_place){i, k}));
    return INQ_OK;
}
