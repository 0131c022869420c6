/* Short lists, with each possible wrong answer in turn. */
#include "linkage/linkage.h"
#include "linkage/people.h"

#include <string.h>

typedef enum {
    HELPFUL,
    ABSENT,
    ALL_ALIKE,
    RANDOM,
    MISLEADING,  /* the two records of the wrong answer look alike, and no others */
    TREACHEROUS, /* the same within their two groups, and helpful elsewhere */
    TEXTS
} text_kind;

typedef struct {
    const char *groups; /* a letter for each record */
    text_kind text;
    uint32_t wrong[2];
} short_list;

static inq_status judge(void *context, const inq_question *question, inq_answer *answer)
{
    const short_list *list = context;
    const uint32_t a = question->items[0], b = question->items[1];
    answer->value =
        (list->groups[a] == list->groups[b]) != (a == list->wrong[0] && b == list->wrong[1]);
    return INQ_OK;
}

static inq_status compare(void *context, uint32_t a, uint32_t b, double *similarity)
{
    const short_list *list = context;
    inq_random random = inq_random_from(a << 8 | b);
    const double noise = 0.15 * inq_random_real(&random);
    const bool is_wrong = a == list->wrong[0] && b == list->wrong[1];
    const char group = list->groups[a];
    const bool is_concerned =
        group == list->groups[list->wrong[0]] || group == list->groups[list->wrong[1]];
    const double by_kind[] = {
        [HELPFUL] = noise + 0.6 * (list->groups[a] == list->groups[b]),
        [ABSENT] = 0,
        [ALL_ALIKE] = 0.9,
        [RANDOM] = noise,
        [MISLEADING] = noise + 0.7 * is_wrong,
        [TREACHEROUS] = noise + 0.6 * (is_concerned ? is_wrong : group == list->groups[b]),
    };
    *similarity = by_kind[list->text];
    return INQ_OK;
}

static inq_linkage *learn(short_list *list, uint32_t round)
{
    inq_names *names = test_names((uint32_t)strlen(list->groups));
    inq_items *items;
    inq_oracle *oracle;
    inq_linkage *found;
    assert_ok(inq_items_from_names(names, &items));
    assert_ok(inq_oracle_from_callback(judge, list, 1, &oracle));
    const inq_linkage_options options = {.similarity = compare, .context = list};
    assert_ok(inq_linkage_learn(oracle, items, &options, &(inq_plan){.round = round}, &found));
    inq_oracle_free(oracle);
    inq_items_free(items);
    inq_names_free(names);
    return found;
}

static bool is_right(const short_list *list, const inq_linkage *found)
{
    for (uint32_t a = 0; list->groups[a]; a++)
        for (uint32_t b = 0; b < a; b++)
            if ((list->groups[a] == list->groups[b]) != (found->group[a] == found->group[b]))
                return false;
    return true;
}

static uint32_t group_size(const short_list *list, uint32_t record)
{
    uint32_t size = 0;
    for (const char *group = list->groups; *group; group++)
        size += *group == list->groups[record];
    return size;
}

static bool is_doubted(const inq_linkage *found, uint32_t record)
{
    for (size_t i = 0; i < found->doubts.size; i++)
        if (found->doubts.at[i].first == record || found->doubts.at[i].second == record)
            return true;
    return false;
}

/* Some errors leave no trace: a no within a pair, and a yes that the text bears out while it hides
 * the true matches, if those are then never asked about. */
static bool may_pass_unseen(const short_list *list, const inq_linkage *found)
{
    const uint32_t a = list->wrong[0], b = list->wrong[1];
    if (list->groups[a] == list->groups[b])
        return group_size(list, a) == 2;
    const int loners = (group_size(list, a) == 1) + (group_size(list, b) == 1);
    return list->text == MISLEADING
               ? loners == 2
               : list->text == TREACHEROUS && (loners || !found->is_exhaustive);
}

/* Other answers outvote a wrong one about four records or more. With fewer, a doubt will do. */
static void check(short_list list, uint32_t round)
{
    const uint32_t a = list.wrong[0], b = list.wrong[1];
    const uint32_t concerned =
        group_size(&list, a) + (list.groups[a] == list.groups[b] ? 0 : group_size(&list, b));
    g_autoptr(inq_linkage) found = learn(&list, round);
    const bool is_excused = concerned < 4 && (is_doubted(found, a) || is_doubted(found, b));
    if (!is_right(&list, found) && !is_excused && !may_pass_unseen(&list, found))
        fail_msg("%s with text %d is spoiled by %u and %u", list.groups, list.text, a, b);
}

static void no_wrong_answer_spoils_a_short_list(void **state)
{
    (void)state;
    static const char *const shapes[] = {
        "abab",         "aaab",         "abbab",        "abcacb",           "abcdab",
        "abcdefdbface", "abacbdcabeca", "abcdeafgbhca", "abcabdefdgahebca",
    };
    for (size_t shape = 0; shape < INQ_COUNT_OF(shapes); shape++)
        for (text_kind text = 0; text < TEXTS; text++)
            for (uint32_t b = 0; shapes[shape][b]; b++)
                for (uint32_t a = 0; a < b; a++)
                    check((short_list){shapes[shape], text, {a, b}}, (a + b) % 3 ? 1 : 24);
}

static void a_single_yes_is_doubtful_unless_the_text_bears_it_out(void **state)
{
    (void)state;
    for (text_kind text = HELPFUL; text <= RANDOM; text++) {
        short_list list = {"abcdefdbface", text};
        g_autoptr(inq_linkage) found = learn(&list, 1);
        require(is_right(&list, found));
        assert_int_equal(found->doubts.size, text == HELPFUL ? 0 : 6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_wrong_answer_spoils_a_short_list),
        cmocka_unit_test(a_single_yes_is_doubtful_unless_the_text_bears_it_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
