#include "linkage/people.h"

#include "base/text.h"
#include "io/items.h"
#include "linkage/linkage.h"

#include <math.h>

enum {
    LONGEST = 128
};

typedef struct {
    gunichar letters[LONGEST];
    uint32_t size;
} spelling;

/* The k-th of a list is drawn about as often as 1 / k, as names and towns are. */
static uint32_t draw_common(inq_random *random, uint32_t choices)
{
    return (uint32_t)(10 * pow(choices / 10.0 + 1, inq_random_real(random))) - 10;
}

static void add_word(spelling *s, inq_random *random, uint32_t list, uint32_t choices)
{
    inq_random own = inq_random_from((uint64_t)list << 32 | draw_common(random, choices));
    for (uint32_t syllables = 2 + inq_random_below(&own, 2); syllables > 0; syllables--) {
        s->letters[s->size++] = (gunichar) "bdfghjklmnprstvwz"[inq_random_below(&own, 17)];
        s->letters[s->size++] = (gunichar) "aeiou"[inq_random_below(&own, 5)];
        if (inq_random_below(&own, 3) == 0)
            s->letters[s->size++] = (gunichar) "lnrst"[inq_random_below(&own, 5)];
    }
    s->letters[s->size++] = ' ';
}

static spelling make_person(test_record_style style, inq_random *random)
{
    spelling s = {0};
    for (; style == TEST_CHINESE && s.size < 7; s.size++)
        s.letters[s.size] = 0x4e00 + draw_common(random, 3000);
    if (style == TEST_CHINESE)
        return s;
    add_word(&s, random, 0, 2000);
    add_word(&s, random, 1, 50000);
    if (style == TEST_SHORT_NAMES)
        return s;
    for (int digit = 0; digit < 3; digit++)
        s.letters[s.size++] = digit < 2 ? '0' + inq_random_below(random, 10) : ' ';
    add_word(&s, random, 2, 20000);
    add_word(&s, random, 3, 1000);
    return s;
}

/* One letter in twenty is dropped or replaced, and one record in ten loses its last quarter. */
static void misspell(const spelling *s, inq_random *random, inq_text *text)
{
    const uint32_t size = inq_random_below(random, 10) ? s->size : s->size - s->size / 4;
    for (uint32_t i = 0; i < size; i++) {
        char bytes[8];
        const uint32_t slip = inq_random_below(random, 40);
        const gunichar letter = s->letters[slip == 0 ? inq_random_below(random, s->size) : i];
        if (slip != 1)
            inq_text_add_bytes(text, bytes, (size_t)g_unichar_to_utf8(letter, bytes));
    }
}

test_people *test_people_new(const test_people_settings *settings, inq_random *random,
                             uint32_t size)
{
    INQ_AUTO inq_indices persons = {0};
    uint32_t count = 0;
    for (; persons.size < size; count++) {
        uint32_t copies =
            settings->least + inq_random_below(random, settings->most - settings->least + 1);
        for (copies = inq_random_real(random) < settings->alone ? 1 : copies; copies > 0; copies--)
            assert_ok(INQ_PUSH(persons, count));
    }
    inq_random_shuffle(random, persons.at, persons.size);

    test_people *people;
    INQ_AUTO uint32_t *latest = NULL; /* by person: a record, plus one */
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find sets = {0};
    assert_ok(INQ_NEW(people, 1));
    assert_ok(INQ_NEW(latest, count));
    assert_ok(inq_items_new(&people->items));
    assert_ok(inq_union_find_init(&sets, (uint32_t)persons.size));
    const uint64_t salt = inq_random_bits(random);
    for (uint32_t record = 0; record < persons.size; record++) {
        const uint32_t person = persons.at[record];
        inq_random own = inq_random_from(salt + person);
        const spelling s = make_person(settings->style,
                                       inq_random_real(random) < settings->useless ? random : &own);
        INQ_AUTO inq_text line = {0};
        inq_text_format(&line, "r%u\t", record);
        misspell(&s, random, &line);
        assert_ok(inq_items_add_line(people->items, inq_text_string(&line)));
        inq_union_find_join(&sets, record, latest[person] ? latest[person] - 1 : record);
        latest[person] = record + 1;
    }
    assert_ok(inq_linkage_from_sets(inq_items_names(people->items), &sets, &people->truth));
    return people;
}

void test_people_free(test_people *people)
{
    inq_items_free(people->items);
    inq_linkage_free(people->truth);
    inq_free(people);
}

/* The pairs that share a group in both. */
static double count_pairs(const inq_linkage *first, const inq_linkage *second)
{
    double pairs = 0;
    for (uint32_t a = 0; a < inq_names_size(first->names); a++)
        for (uint32_t b = first->next[a]; b != INQ_NONE; b = first->next[b])
            pairs += second->group[a] == second->group[b];
    return pairs;
}

double test_pairwise_f1(const inq_linkage *truth, const inq_linkage *found)
{
    const double pairs = count_pairs(truth, truth) + count_pairs(found, found);
    return pairs > 0 ? 2 * count_pairs(truth, found) / pairs : 1;
}

test_linkage_score test_people_learn(const test_people *people, double error, const inq_plan *plan)
{
    inq_oracle *oracle;
    g_autoptr(inq_linkage) found = NULL;
    assert_ok(inq_linkage_simulate(people->truth, error, plan->seed, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    assert_ok(inq_linkage_learn(oracle, people->items, NULL, plan, &found));
    const inq_facts facts = inq_oracle_facts(oracle);
    inq_oracle_free(oracle);
    return (test_linkage_score){test_pairwise_f1(people->truth, found), facts.questions,
                                facts.rounds, inq_linkage_doubt_count(found)};
}
