#include "conflicts/boxes.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

static inq_conflicts *no_conflicts(uint32_t items)
{
    inq_names *names = test_names(items);
    inq_conflicts *conflicts;
    assert_ok(inq_conflicts_new(names, &conflicts));
    inq_names_free(names);
    return conflicts;
}

static bool holds_any(const inq_conflicts *conflicts, const bool *has)
{
    size_t size;
    const uint32_t *items;
    for (uint32_t i = 0; (items = inq_conflicts_at(conflicts, i, &size)); i++) {
        while (size > 0 && has[items[size - 1]])
            size--;
        if (size == 0)
            return true;
    }
    return false;
}

inq_conflicts *test_conflicts_random(inq_random *random, uint32_t items, const uint32_t counts[3])
{
    inq_conflicts *conflicts = no_conflicts(items);
    bool *has;
    assert_ok(INQ_NEW(has, items));
    for (uint32_t size = 1; size <= INQ_MIN(items, 3); size++) {
        const uint32_t goal = inq_conflicts_size(conflicts) + counts[size - 1];
        for (uint32_t tries = 20 * counts[size - 1]; tries && inq_conflicts_size(conflicts) < goal;
             tries--) {
            uint32_t chosen[3];
            for (uint32_t i = 0; i < size; i++) {
                do
                    chosen[i] = inq_random_below(random, items);
                while (has[chosen[i]]);
                has[chosen[i]] = true;
            }
            if (!holds_any(conflicts, has))
                assert_ok(inq_conflicts_add(conflicts, chosen, size));
            for (uint32_t i = 0; i < size; i++)
                has[chosen[i]] = false;
        }
    }
    inq_free(has);
    return conflicts;
}

inq_conflicts *test_conflicts_parse(uint32_t items, const char *lines)
{
    inq_names *names = test_names(items);
    inq_source *source;
    inq_conflicts *conflicts;
    assert_ok(inq_source_from_memory("conflicts", lines, strlen(lines), &source));
    assert_ok(inq_conflicts_read(source, NULL, names, &conflicts));
    inq_source_free(source);
    inq_names_free(names);
    return conflicts;
}

void test_conflicts_add_star(inq_conflicts *conflicts, uint32_t hub, uint32_t step)
{
    for (uint32_t item = hub + 1; item < inq_names_size(inq_conflicts_names(conflicts));
         item += step)
        assert_ok(inq_conflicts_add(conflicts, (uint32_t[]){hub, item}, 2));
}

static uint64_t digest(const inq_conflicts *conflicts)
{
    uint64_t sum = 0;
    size_t size;
    const uint32_t *items;
    for (uint32_t i = 0; (items = inq_conflicts_at(conflicts, i, &size)); i++)
        sum += XXH3_64bits(items, size * sizeof *items);
    return sum;
}

bool test_conflicts_equal(const inq_conflicts *a, const inq_conflicts *b)
{
    return inq_conflicts_size(a) == inq_conflicts_size(b) && digest(a) == digest(b);
}

double test_conflicts_bound(const inq_conflicts *conflicts)
{
    const double n = inq_names_size(inq_conflicts_names(conflicts));
    const double choices[] = {n, n * (n - 1) / 2, n * (n - 1) * (n - 2) / 6};
    double seen[3] = {0}, bits = 0;
    size_t size;
    for (uint32_t i = 0; inq_conflicts_at(conflicts, i, &size); i++) {
        require(size >= 1 && size <= 3);
        bits += log2((choices[size - 1] - seen[size - 1]) / (seen[size - 1] + 1));
        seen[size - 1]++;
    }
    return bits;
}

typedef struct {
    const test_conflict_box *box;
    inq_oracle *truthful;
    bool *has;
    uint64_t runs;
} running_box;

static inq_status answer_with_faults(void *context, const inq_question *question,
                                     inq_answer *answer)
{
    running_box *running = context;
    const test_conflict_box *box = running->box;
    INQ_TRY(inq_oracle_ask(running->truthful, question, 1, answer));
    const uint64_t set =
        XXH3_64bits_withSeed(question->items, question->size * sizeof *question->items, box->seed);
    inq_random of_set = inq_random_from(set), of_run = inq_random_from(set + 1 + question->attempt);
    if (box->twist) {
        for (size_t i = 0; i < question->size; i++)
            running->has[question->items[i]] = true;
        box->twist(box, running->has, question->size, answer);
        for (size_t i = 0; i < question->size; i++)
            running->has[question->items[i]] = false;
    }
    const bool shows = answer->value != 0 && inq_random_real(&of_run) >= box->miss;
    answer->value = shows || inq_random_real(&of_run) < box->spurious;
    if (box->life && ++running->runs > box->life)
        answer->value = box->jams;
    if (inq_random_real(box->skips_stick ? &of_set : &of_run) < box->skip)
        answer->reply = INQ_CANNOT_TELL;
    return INQ_OK;
}

inq_status test_conflicts_learn(test_conflict_box *box, const inq_conflicts_options *options,
                                inq_plan plan, inq_conflicts **found)
{
    const inq_names *names = inq_conflicts_names(box->hidden);
    running_box running = {box};
    inq_oracle *oracle;
    assert_ok(INQ_NEW(running.has, inq_names_size(names)));
    assert_ok(inq_conflicts_simulate(box->hidden, &running.truthful));
    assert_ok(inq_oracle_from_callback(answer_with_faults, &running, 1, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    if (box->budget)
        assert_ok(inq_oracle_add_budget(&oracle, box->budget));
    const inq_status status = inq_conflicts_learn(oracle, names, options, &plan, found);
    box->cost = inq_oracle_facts(oracle);
    inq_oracle_free(oracle);
    inq_oracle_free(running.truthful);
    inq_free(running.has);
    return status;
}
