/* Which fields are identifiers and references, by what they do and not by their names.
 *
 * A value is tied if it cannot change alone, but can together with its other occurrences. Of tied
 * fields, the reference is the one that may be dropped or repeated. An identifier is a field that
 * must be given a new value when its element is repeated. */
#include "grammar/xml/roles.h"

#include "base/union_find.h"

#include <string.h>

typedef struct {
    inq_field_role role;
    bool is_free;   /* it takes a new value */
    bool is_plain;  /* two elements are known to share a value */
    uint32_t tie;   /* 0 if its first value is not tied, or else how much it is like a reference */
    bool is_sparse; /* some value of it occurs nowhere else in its example */
    bool repeats;   /* within an example */
} slot_facts;

typedef struct {
    inq_xml_survey *survey;
    slot_facts *facts;
    inq_indices *slots; /* by example and field */
    inq_union_find spaces;
    uint32_t made; /* new values */
} role_finder;

static void finder_clear(role_finder *f)
{
    for (size_t i = 0; f->slots && i < f->survey->examples.size; i++)
        inq_free(f->slots[i].at);
    INQ_FREE(f->facts, f->slots);
    inq_union_find_clear(&f->spaces);
}

/* A field of an example. */
typedef struct {
    uint32_t example, field;
    const char *value;
} field_occurrence;

/* The slot's first field with a value in an example, from `field` on. Without one it has none. */
static field_occurrence find(const role_finder *f, uint32_t slot, uint32_t example, uint32_t field)
{
    const inq_xml_fields *fields = &f->survey->examples.at[example].fields;
    while (field < fields->size &&
           (f->slots[example].at[field] != slot || !fields->at[field].value))
        field++;
    return (field_occurrence){example, field,
                              field < fields->size ? fields->at[field].value : NULL};
}

static field_occurrence first_of(const role_finder *f, uint32_t slot)
{
    return find(f, slot, f->survey->slots.at[slot].first.example, 0);
}

static bool is_named_id(const role_finder *f, uint32_t slot)
{
    const char *label = f->survey->slots.at[slot].label;
    g_autofree char *lower = g_ascii_strdown(label, -1);
    return strcmp(lower, "@id") == 0 || g_str_has_suffix(lower, ":id");
}

/* ---- Changes to the draft ---- */

static inq_status ask(role_finder *f, bool *accepted)
{
    return inq_xml_ask(f->survey, INQ_CONFIRMED, accepted);
}

static bool is_in_draft(const role_finder *f, const char *value)
{
    for (size_t i = 0; i < f->survey->draft.fields.size; i++)
        if (f->survey->draft.fields.at[i].value == value)
            return true;
    return false;
}

/* A value of the same shape, or else of the same class, that the draft lacks. */
static inq_status new_value(role_finder *f, const char *like, const char **value)
{
    inq_xml_survey *s = f->survey;
    g_autofree char *shape = inq_value_shape(like);
    const char *class = inq_names_at(s->symbols, inq_value_class_of(like));
    *value = like;
    for (uint32_t tries = 0; tries < 40 && (*value == like || is_in_draft(f, *value)); tries++) {
        const uint32_t number = f->made++ + (tries < 30 ? 0 : 1000 * tries);
        INQ_TRY(inq_string_pool_take(
            &s->pool, inq_value_instance(shape && tries < 20 ? shape : class, number), value));
    }
    return INQ_OK;
}

/* Replaces a name in a field of the draft, where it is the value or one of its words. */
static inq_status replace(role_finder *f, size_t field, const char *old, const char *new)
{
    const char **value = &f->survey->draft.fields.at[field].value;
    if (*value == old)
        *value = new;
    if (!*value || !old || *value == new || !strstr(*value, old))
        return INQ_OK;
    g_auto(GStrv) words = g_strsplit(*value, " ", 0);
    for (char **word = words; *word; word++)
        if (strcmp(*word, old) == 0)
            g_free(*word), *word = g_strdup(new);
    return inq_string_pool_take(&f->survey->pool, g_strjoinv(" ", words), value);
}

/* Asks about an example with one other value, or none. The references to it follow. */
static inq_status ask_with(role_finder *f, field_occurrence at, const char *value, bool *accepted)
{
    const inq_indices *slots = &f->slots[at.example];
    INQ_TRY(inq_xml_begin_draft(f->survey, at.example));
    for (size_t i = 0; value && i < slots->size; i++)
        if (inq_field_refers(f->facts[slots->at[i]].role) &&
            f->spaces.leader[slots->at[i]] == f->spaces.leader[slots->at[at.field]])
            INQ_TRY(replace(f, i, at.value, value));
    f->survey->draft.fields.at[at.field].value = value;
    return ask(f, accepted);
}

static inq_status ask_with_new(role_finder *f, field_occurrence at, const char *like,
                               bool *accepted)
{
    INQ_TRY(inq_xml_begin_draft(f->survey, at.example));
    INQ_TRY(new_value(f, like, &like));
    return ask_with(f, at, like, accepted);
}

/* Asks about an example in which a name is new wherever it occurs, except in one field. */
static inq_status ask_renamed(role_finder *f, uint32_t example, const char *name, uint32_t kept,
                              bool *accepted)
{
    const char *new;
    INQ_TRY(inq_xml_begin_draft(f->survey, example));
    INQ_TRY(new_value(f, name, &new));
    for (size_t i = 0; i < f->slots[example].size; i++)
        if (i != kept)
            INQ_TRY(replace(f, i, name, new));
    return ask(f, accepted);
}

/* Asks about an example with an element repeated. If `renews`, the free fields of the copy get new
 * values, except for the one that is `kept`. */
static inq_status ask_repeated(role_finder *f, inq_xml_place place, bool renews, uint32_t kept,
                               bool *accepted)
{
    const inq_xml_document *example = &f->survey->examples.at[place.example];
    inq_xml_fields *fields = &f->survey->draft.fields;
    INQ_TRY(inq_xml_draft_repeated(f->survey, place));
    for (size_t copy = example->fields.size, own = example->elements.at[place.element].first;
         renews && copy < fields->size; copy++, own++) {
        const slot_facts facts = f->facts[f->slots[place.example].at[own]];
        const char *new;
        if (!fields->at[copy].value || !facts.is_free || facts.is_plain || own == kept)
            continue;
        INQ_TRY(new_value(f, fields->at[copy].value, &new));
        fields->at[copy].value = new;
    }
    return ask(f, accepted);
}

/* ---- References ---- */

/* The name that a value refers to first: all of it if a field has that, or else its first word. */
static inq_status first_name(role_finder *f, const inq_table *values, const char **name)
{
    if (inq_table_find(values, name, sizeof *name) != INQ_NONE)
        return INQ_OK;
    return inq_string_pool_take(&f->survey->pool, g_strndup(*name, strcspn(*name, " ")), name);
}

/* Lists the values that two slots of an example share, or that another has as its first word. */
static inq_status find_shared(role_finder *f, uint32_t example, inq_table *shared)
{
    const inq_xml_fields *fields = &f->survey->examples.at[example].fields;
    const uint32_t *slots = f->slots[example].at;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table values = {0}, pairs = {0};
    INQ_AUTO inq_indices owners = {0}; /* the first slot with each value */
    uint32_t number;
    for (size_t i = 0; i < fields->size; i++) {
        const char *value = fields->at[i].value;
        const uintptr_t pair[] = {slots[i], (uintptr_t)value};
        const uint32_t size = inq_table_size(&pairs);
        if (!value)
            continue;
        INQ_TRY(inq_table_add(&pairs, pair, sizeof pair, &number));
        f->facts[slots[i]].repeats |= number < size;
        INQ_TRY(inq_table_add(&values, &value, sizeof value, &number));
        if (number >= owners.size)
            INQ_TRY(INQ_PUSH(owners, slots[i]));
        else if (owners.at[number] != slots[i])
            INQ_TRY(inq_table_add(shared, &value, sizeof value, &number));
    }
    for (size_t i = 0; i < fields->size; i++) {
        const char *name = fields->at[i].value;
        if (name)
            INQ_TRY(first_name(f, shared, &name));
        number = inq_table_find(&values, &name, sizeof name);
        if (number < owners.size && owners.at[number] != slots[i])
            INQ_TRY(inq_table_add(shared, &name, sizeof name, &number));
    }
    return INQ_OK;
}

/* Gives each field the name that it may refer to, or null. */
static inq_status find_names(role_finder *f, uint32_t example, const char ***names)
{
    const inq_xml_fields *fields = &f->survey->examples.at[example].fields;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table shared = {0};
    INQ_TRY(find_shared(f, example, &shared));
    INQ_TRY(INQ_NEW(*names, fields->size));
    for (size_t i = 0; i < fields->size; i++) {
        const char *name = fields->at[i].value;
        if (!name)
            continue;
        INQ_TRY(first_name(f, &shared, &name));
        if (*name && inq_table_find(&shared, &name, sizeof name) != INQ_NONE)
            (*names)[i] = name;
        else
            f->facts[f->slots[example].at[i]].is_sparse = true;
    }
    return INQ_OK;
}

static inq_status find_tie(role_finder *f, uint32_t slot, const char *name)
{
    const field_occurrence at = first_of(f, slot);
    bool accepted, is_loose = f->facts[slot].repeats;
    INQ_TRY(ask_with_new(f, at, name, &accepted));
    if (accepted)
        return INQ_OK;
    INQ_TRY(ask_renamed(f, at.example, name, INQ_NONE, &accepted));
    if (!accepted)
        return INQ_OK;
    if (!is_loose)
        INQ_TRY(ask_with(f, at, NULL, &is_loose));
    if (!is_loose && f->survey->slots.at[slot].first.element)
        INQ_TRY(ask_repeated(f, f->survey->slots.at[slot].first, false, INQ_NONE, &is_loose));
    f->facts[slot].tie = is_loose || name != at.value ? 3 : is_named_id(f, slot) ? 1 : 2;
    return INQ_OK;
}

/* Makes a reference of a tied slot, if the name is also that of a field less like one. */
static inq_status find_target(role_finder *f, uint32_t slot, const char *name)
{
    const field_occurrence at = first_of(f, slot);
    const inq_xml_fields *fields = &f->survey->examples.at[at.example].fields;
    for (uint32_t i = 0; i < fields->size; i++) {
        const uint32_t other = f->slots[at.example].at[i], tie = f->facts[other].tie;
        bool accepted;
        if (fields->at[i].value != name || tie == 3 || tie > f->facts[slot].tie ||
            (tie == f->facts[slot].tie && i >= at.field) || inq_field_refers(f->facts[other].role))
            continue;
        INQ_TRY(ask_renamed(f, at.example, name, i, &accepted));
        if (accepted)
            continue;
        const char *twice;
        INQ_TRY(inq_string_pool_take(&f->survey->pool, g_strjoin(" ", name, name, NULL), &twice));
        INQ_TRY(ask_with(f, at, twice, &accepted));
        f->facts[slot].role = accepted ? INQ_FIELD_REFERENCES : INQ_FIELD_REFERENCE;
        f->facts[other].role = INQ_FIELD_IDENTIFIER;
        inq_union_find_join(&f->spaces, other, slot);
        break;
    }
    return INQ_OK;
}

static inq_status find_references(role_finder *f)
{
    const inq_xml_survey *s = f->survey;
    INQ_AUTO const char **firsts = NULL; /* by slot: the name in its first value */
    INQ_TRY(INQ_NEW(firsts, s->slots.size));
    for (uint32_t example = 0; example < s->examples.size; example++) {
        INQ_AUTO const char **names = NULL;
        INQ_TRY(find_names(f, example, &names));
        for (size_t i = 0; i < f->slots[example].size; i++)
            if (!firsts[f->slots[example].at[i]])
                firsts[f->slots[example].at[i]] = names[i];
    }
    for (uint32_t slot = 0; slot < s->slots.size; slot++)
        if (firsts[slot] && !f->facts[slot].is_sparse)
            INQ_TRY(find_tie(f, slot, firsts[slot]));
    for (uint32_t slot = 0; slot < s->slots.size; slot++)
        if (f->facts[slot].tie && !f->facts[slot].role)
            INQ_TRY(find_target(f, slot, firsts[slot]));
    return INQ_OK;
}

/* ---- Identifiers ---- */

/* Repeats the field's element, or the nearest one around it that can be repeated. */
static inq_status test_by_repeating(role_finder *f, uint32_t slot)
{
    slot_facts *facts = &f->facts[slot];
    inq_xml_place place = f->survey->slots.at[slot].first;
    for (bool accepted = false; place.element && !accepted && !facts->is_plain;
         place.element = inq_xml_parent(&f->survey->examples.at[place.example], place.element)) {
        INQ_TRY(ask_repeated(f, place, false, INQ_NONE, &facts->is_plain));
        if (!facts->is_plain)
            INQ_TRY(ask_repeated(f, place, true, INQ_NONE, &accepted));
        if (accepted)
            INQ_TRY(ask_repeated(f, place, true, first_of(f, slot).field, &facts->is_plain));
        facts->role = accepted && !facts->is_plain ? INQ_FIELD_IDENTIFIER : INQ_FIELD_PLAIN;
    }
    return INQ_OK;
}

/* For a field that takes no new values: two elements may exchange theirs, but not share one. */
static inq_status test_by_exchange(role_finder *f, uint32_t slot)
{
    const field_occurrence one = first_of(f, slot),
                           other = find(f, slot, one.example, one.field + 1);
    bool accepted;
    if (!other.value || other.value == one.value)
        return INQ_OK;
    INQ_TRY(ask_with(f, other, one.value, &f->facts[slot].is_plain));
    if (f->facts[slot].is_plain)
        return INQ_OK;
    f->survey->draft.fields.at[one.field].value = other.value;
    INQ_TRY(ask(f, &accepted));
    f->facts[slot].role = accepted ? INQ_FIELD_IDENTIFIER : INQ_FIELD_PLAIN;
    return INQ_OK;
}

/* Whether a free slot takes values like those of an identifier, but not the same one. If no example
 * has both, it goes by their names. */
static inq_status share_space(role_finder *f, uint32_t slot, uint32_t identifier, bool *shares)
{
    const inq_xml_survey *s = f->survey;
    for (uint32_t example = 0; example < s->examples.size; example++) {
        const field_occurrence own = find(f, slot, example, 0),
                               other = find(f, identifier, example, 0);
        bool accepted;
        if (!own.value || !other.value)
            continue;
        *shares = false;
        INQ_TRY(ask_with(f, own, other.value, &accepted));
        return accepted ? INQ_OK : ask_with_new(f, own, other.value, shares);
    }
    *shares = f->facts[slot].role && s->slots.at[slot].label == s->slots.at[identifier].label;
    return INQ_OK;
}

static inq_status find_identifiers(role_finder *f)
{
    const size_t size = f->survey->slots.size;
    slot_facts *facts = f->facts;
    for (uint32_t slot = 0; slot < size; slot++) {
        const field_occurrence at = first_of(f, slot);
        if (at.value && !inq_field_refers(facts[slot].role))
            INQ_TRY(ask_with_new(f, at, at.value, &facts[slot].is_free));
    }
    for (uint32_t slot = 0; slot < size; slot++) {
        if (!facts[slot].role && facts[slot].is_free)
            INQ_TRY(test_by_repeating(f, slot));
        if (!facts[slot].role && !facts[slot].is_plain && first_of(f, slot).value)
            INQ_TRY(test_by_exchange(f, slot));
        if (facts[slot].is_free && !facts[slot].is_plain && is_named_id(f, slot))
            facts[slot].role = INQ_FIELD_IDENTIFIER;
    }
    for (uint32_t slot = 0; slot < size; slot++) {
        for (uint32_t other = 0; other < size && facts[slot].is_free && !facts[slot].is_plain;
             other++) {
            bool shares = false;
            if (facts[other].role == INQ_FIELD_IDENTIFIER &&
                f->spaces.leader[slot] != f->spaces.leader[other])
                INQ_TRY(share_space(f, slot, other, &shares));
            if (shares && inq_union_find_join(&f->spaces, other, slot))
                facts[slot].role = INQ_FIELD_IDENTIFIER;
        }
    }
    return INQ_OK;
}

/* ---- Labels ---- */

/* A space is named after the first of its identifiers in the alphabet. */
static char *space_name(const role_finder *f, uint32_t slot)
{
    const inq_xml_survey *s = f->survey;
    char *least = NULL;
    for (uint32_t other = 0; other < s->slots.size; other++) {
        if (f->spaces.leader[other] != f->spaces.leader[slot] ||
            !inq_field_identifies(f->facts[other].role))
            continue;
        const inq_xml_span element =
            inq_xml_label_of(s->names.at[s->slots.at[other].element].label).local;
        const inq_xml_span field = inq_xml_label_of(s->slots.at[other].label).local;
        char *name = g_strdup_printf("%.*s/%.*s", element.size, element.at, field.size, field.at);
        const bool is_less = !least || strcmp(name, least) < 0;
        g_free(is_less ? least : name);
        least = is_less ? name : least;
    }
    return least;
}

static inq_status add_roles(role_finder *f)
{
    inq_xml_survey *s = f->survey;
    for (uint32_t slot = 0; slot < s->slots.size; slot++) {
        const slot_facts facts = f->facts[slot];
        const bool is_local = facts.role == INQ_FIELD_IDENTIFIER && facts.repeats;
        const char **label = &s->slots.at[slot].label;
        if (facts.role) {
            g_autofree char *space = space_name(f, slot);
            const char *role =
                inq_field_role_names[is_local ? INQ_FIELD_LOCAL_IDENTIFIER : facts.role];
            INQ_TRY(inq_string_pool_take(&s->pool, g_strconcat(*label, role, space, NULL), label));
        }
    }
    for (size_t example = 0; example < s->examples.size; example++)
        for (size_t i = 0; i < f->slots[example].size; i++)
            s->examples.at[example].fields.at[i].label = s->slots.at[f->slots[example].at[i]].label;
    return inq_xml_survey_index(s);
}

inq_status inq_xml_find_roles(inq_xml_survey *survey)
{
    INQ_AUTO_CLEAR(finder_clear) role_finder f = {survey};
    INQ_TRY(INQ_NEW(f.facts, survey->slots.size));
    INQ_TRY(INQ_NEW(f.slots, survey->examples.size));
    INQ_TRY(inq_union_find_init(&f.spaces, (uint32_t)survey->slots.size));
    for (size_t i = 0; i < survey->examples.size; i++) {
        const inq_xml_document *example = &survey->examples.at[i];
        for (size_t k = 0; k < example->elements.size; k++)
            for (INQ_FIELDS_OF(field, example, k))
                INQ_TRY(INQ_PUSH(f.slots[i], inq_xml_slot_of(survey, example->elements.at[k].label,
                                                             field->label)));
    }
    INQ_TRY(find_references(&f));
    INQ_TRY(find_identifiers(&f));
    return add_roles(&f);
}
