#include "grammar/xml/kinds.h"

#include "grammar/xml/profiles.h"
#include "grammar/xml/terms.h"
#include "grammar/xml/tuning.h"

#include <string.h>

void inq_xml_kinds_clear(inq_xml_kinds *k)
{
    for (size_t i = 0; i < k->kinds.size; i++)
        inq_free(k->kinds.at[i].markup.at);
    INQ_FREE(k->kinds.at, k->boxes.at, k->box_sets.at);
    inq_table_clear(&k->numbers);
    inq_table_clear(&k->sets);
    inq_corpus_free(k->examples);
    *k = (inq_xml_kinds){k->survey};
}

inq_status inq_xml_apply_kind(const inq_xml_kinds *kinds, uint32_t kind, inq_xml_document *document,
                              size_t element)
{
    const inq_xml_kind *of = &kinds->kinds.at[kind];
    document->elements.at[element].label = kinds->survey->names.at[of->name].label;
    return inq_xml_set_fields(document, element, of->markup.at, of->markup.size);
}

/* ---- Boxes ---- */

static inq_status add_box(inq_xml_kinds *k, uint32_t name, uint64_t profiles,
                          const inq_indices *sets)
{
    const uint64_t key[] = {name, profiles};
    uint32_t kind;
    if (k->boxes.size == inq_xml_tuning.most_boxes)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "attributes and text combine in more than %u ways, the limit; the black "
                        "box may compare or add up values",
                        inq_xml_tuning.most_boxes);
    INQ_TRY(inq_table_add(&k->numbers, key, sizeof key, &kind));
    if (kind == k->kinds.size)
        INQ_TRY(INQ_PUSH(k->kinds, (inq_xml_kind){name, profiles}));
    INQ_TRY(INQ_PUSH(k->boxes, (inq_xml_box){kind, (uint32_t)k->box_sets.size}));
    return INQ_APPEND(k->box_sets, sets->at, sets->size);
}

/* Divides the next slot's symbols by which of the profiles take them. `sets` has the earlier ones.
 */
static inq_status divide(inq_xml_kinds *k, uint32_t name, uint64_t profiles, inq_indices *sets)
{
    const inq_indices *slots = &k->survey->names.at[name].slots;
    if (sets->size == slots->size)
        return add_box(k, name, profiles, sets);
    const uint32_t size = inq_names_size(k->survey->symbols);
    INQ_AUTO uint64_t *takers = NULL;
    INQ_AUTO uint32_t *members = NULL;
    INQ_TRY(INQ_NEW(takers, size));
    INQ_TRY(INQ_NEW(members, size));
    for (uint32_t symbol = 0; symbol < size; symbol++)
        takers[symbol] = profiles & inq_xml_profiles_with(k->survey, slots->at[sets->size], symbol);
    for (uint32_t first = 0; first < size; first++) {
        const uint64_t those = takers[first];
        uint32_t count = 0, set;
        if (!those)
            continue;
        for (uint32_t symbol = first; symbol < size; symbol++)
            if (takers[symbol] == those)
                members[count++] = symbol, takers[symbol] = 0;
        INQ_TRY(inq_table_add(&k->sets, members, count * sizeof *members, &set));
        INQ_TRY(INQ_PUSH(*sets, set));
        INQ_TRY(divide(k, name, those, sets));
        sets->size--;
    }
    return INQ_OK;
}

/* ---- The markup of each kind ---- */

static bool box_holds(const inq_xml_kinds *k, inq_xml_box box, const inq_xml_fields *markup)
{
    for (size_t i = 0, size; i < markup->size; i++) {
        const uint32_t *set = inq_xml_set_at(&k->sets, k->box_sets.at[box.first + i], &size);
        if (!inq_is_listed(set, (uint32_t)size,
                           inq_value_read(k->survey->symbols, markup->at[i].value)))
            return false;
    }
    return true;
}

static bool is_referred_to(const inq_xml_survey *s, const char *space)
{
    for (size_t slot = 0; slot < s->slots.size; slot++) {
        const inq_xml_label label = inq_xml_label_of(s->slots.at[slot].label);
        if (inq_field_refers(label.role) && strcmp(label.space, space) == 0)
            return true;
    }
    return false;
}

/* Gives the box's kind a markup from the box, which is `own` if that is not null. So that few
 * questions have a reference without an identifier, it has as few of the former and as many of the
 * latter as it may. */
static inq_status choose_markup(inq_xml_kinds *k, inq_xml_box box, const inq_xml_fields *own)
{
    inq_xml_survey *s = k->survey;
    inq_xml_kind *kind = &k->kinds.at[box.kind];
    const inq_indices *slots = &s->names.at[kind->name].slots;
    for (size_t i = 0, size; i < slots->size; i++) {
        const uint32_t *set = inq_xml_set_at(&k->sets, k->box_sets.at[box.first + i], &size);
        const bool is_optional = set[0] == INQ_VALUE_ABSENT;
        inq_xml_field field = {s->slots.at[slots->at[i]].label, own ? own->at[i].value : NULL,
                               set + is_optional, size - is_optional};
        const inq_xml_label label = inq_xml_label_of(field.label);
        if (field.choice_count > 1 && field.choices[0] == INQ_VALUE_EMPTY)
            field.choices++, field.choice_count--;
        if (is_optional && inq_field_refers(label.role))
            field.value = NULL;
        else if (!field.value && field.choice_count &&
                 (!is_optional || (label.role && is_referred_to(s, label.space))))
            INQ_TRY(inq_string_pool_take(&s->pool, inq_value_pick(s->symbols, field.choices[0], 0),
                                         &field.value));
        INQ_TRY(INQ_PUSH(kind->markup, field));
    }
    return INQ_OK;
}

/* Gives the kind of a place, and that kind its markup if it has none. */
static inq_status classify(inq_xml_kinds *k, inq_xml_place place, uint32_t *kind)
{
    const inq_xml_survey *s = k->survey;
    const inq_xml_name *name = inq_xml_name_at(s, place);
    INQ_AUTO inq_xml_fields markup = {0};
    uint64_t key[] = {(uint64_t)(name - s->names.at), UINT64_MAX};
    INQ_TRY(inq_xml_markup_at(s, place, &markup));
    for (size_t i = 0; i < markup.size; i++)
        key[1] &= inq_xml_profiles_with(s, name->slots.at[i],
                                        inq_value_read(s->symbols, markup.at[i].value));
    *kind = inq_table_find(&k->numbers, key, sizeof key);
    assert(*kind != INQ_NONE);
    for (size_t i = 0; i < k->boxes.size && !k->kinds.at[*kind].markup.size; i++)
        if (k->boxes.at[i].kind == *kind && box_holds(k, k->boxes.at[i], &markup))
            INQ_TRY(choose_markup(k, k->boxes.at[i], &markup));
    return INQ_OK;
}

/* ---- The examples ---- */

typedef struct {
    inq_xml_kinds *kinds;
    inq_indices *of;  /* by example and element: its kind */
    inq_table blamed; /* places that were probed because an example was rejected */
} example_checker;

static void checker_clear(example_checker *c)
{
    for (size_t i = 0; c->of && i < c->kinds->survey->examples.size; i++)
        inq_free(c->of[i].at);
    inq_free(c->of);
    inq_table_clear(&c->blamed);
}

static inq_status make_kinds(example_checker *c)
{
    inq_xml_kinds *k = c->kinds;
    const inq_xml_survey *s = k->survey;
    INQ_AUTO inq_indices sets = {0};
    inq_xml_kinds_clear(k);
    for (uint32_t name = 0; name < s->names.size; name++)
        INQ_TRY(divide(k, name, UINT64_MAX, &sets));
    for (uint32_t i = 0; i < s->examples.size; i++) {
        INQ_TRY(INQ_RESIZE(c->of[i], s->examples.at[i].elements.size));
        for (uint32_t element = 0; element < c->of[i].size; element++)
            INQ_TRY(classify(k, (inq_xml_place){i, element}, &c->of[i].at[element]));
    }
    for (size_t i = 0; i < k->boxes.size; i++)
        if (!k->kinds.at[k->boxes.at[i].kind].markup.size)
            INQ_TRY(choose_markup(k, k->boxes.at[i], NULL));
    return INQ_OK;
}

/* Asks about an example whose first elements have the markup of their kinds. */
static inq_status ask_rewritten(example_checker *c, uint32_t example, size_t count,
                                inq_confidence confidence, bool *accepted)
{
    inq_xml_survey *s = c->kinds->survey;
    INQ_TRY(inq_xml_begin_draft(s, example));
    for (size_t i = 0; i < count; i++)
        INQ_TRY(inq_xml_apply_kind(c->kinds, c->of[example].at[i], &s->draft, i));
    return inq_xml_ask(s, confidence, accepted);
}

/* Finds by bisection an element that needs its own markup, and probes its place. If that was done
 * before, the markup is pinned, which makes it a kind of its own. */
static inq_status blame(example_checker *c, uint32_t example)
{
    inq_xml_survey *s = c->kinds->survey;
    size_t low = 0, high = c->of[example].size;
    bool accepted;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        INQ_TRY(ask_rewritten(c, example, middle, INQ_CONFIRMED, &accepted));
        *(accepted ? &low : &high) = middle;
    }
    for (uint32_t pinned = 0, number; pinned < 2; pinned++) {
        const uint32_t key[] = {example, (uint32_t)low, pinned}, size = inq_table_size(&c->blamed);
        INQ_TRY(inq_table_add(&c->blamed, key, sizeof key, &number));
        if (number == size)
            return inq_xml_add_profile(s, (inq_xml_place){example, key[1]}, pinned);
    }
    INQ_TRY(ask_rewritten(c, example, c->of[example].size, INQ_CONFIRMED, &accepted));
    return inq_xml_refuse_example(s, example);
}

static inq_status add_tree(example_checker *c, uint32_t example)
{
    inq_xml_survey *s = c->kinds->survey;
    inq_corpus *trees = c->kinds->examples;
    uint32_t term;
    INQ_TRY(inq_xml_begin_draft(s, example));
    for (size_t i = 0; i < s->draft.elements.size; i++)
        INQ_TRY(inq_string_pool_take(&s->pool, g_strdup_printf("%u", c->of[example].at[i]),
                                     &s->draft.elements.at[i].label));
    INQ_TRY(inq_xml_document_term(&s->draft, NULL, &trees->algebra, &term));
    return inq_corpus_push(trees, term, "", NULL, 0);
}

/* Shows the tree learner a kind in each place where one of its profiles was found. */
static inq_status add_trees_of(example_checker *c, uint32_t number)
{
    const inq_xml_kind *kind = &c->kinds->kinds.at[number];
    const inq_xml_name *name = &c->kinds->survey->names.at[kind->name];
    for (size_t i = 0; i < name->profiles.size; i++) {
        const inq_xml_place place = name->profiles.at[i].place;
        uint32_t *own = &c->of[place.example].at[place.element];
        const uint32_t before = *own;
        bool accepted;
        if (!(kind->profiles >> i & 1) || before == number)
            continue;
        *own = number;
        INQ_TRY(
            ask_rewritten(c, place.example, c->of[place.example].size, INQ_CONFIRMED, &accepted));
        if (accepted)
            INQ_TRY(add_tree(c, place.example));
        *own = before;
    }
    return INQ_OK;
}

inq_status inq_xml_find_kinds(inq_xml_kinds *kinds)
{
    const size_t size = kinds->survey->examples.size;
    INQ_AUTO_CLEAR(checker_clear) example_checker c = {kinds};
    INQ_TRY(INQ_NEW(c.of, size));
    INQ_TRY(make_kinds(&c));
    for (uint32_t example = 0; example < size;) {
        bool accepted;
        INQ_TRY(ask_rewritten(&c, example, c.of[example].size, INQ_CONFIRMED, &accepted));
        if (!accepted) {
            INQ_TRY(blame(&c, example));
            INQ_TRY(make_kinds(&c));
        }
        example = accepted ? example + 1 : 0;
    }
    INQ_TRY(inq_corpus_new(false, &kinds->examples));
    for (uint32_t example = 0; example < size; example++)
        INQ_TRY(add_tree(&c, example));
    for (uint32_t kind = 0; kind < kinds->kinds.size; kind++)
        INQ_TRY(add_trees_of(&c, kind));
    return INQ_OK;
}
