#include "factors/models.h"

#include <stdio.h>
#include <string.h>

static inq_factors *make_factors(test_factor_shape shape, inq_random *random)
{
    static const char *const values[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"};
    inq_factors *factors;
    assert_ok(inq_factors_new(&factors));
    for (uint32_t f = 0; f < shape.factors; f++) {
        char name[16];
        snprintf(name, sizeof name, "f%u", f);
        const uint32_t more = inq_random_below(random, shape.most_values - shape.least_values + 1);
        assert_ok(inq_factors_add(factors, name, values, shape.least_values + more));
    }
    return factors;
}

typedef struct {
    const test_factor_model *model;
    inq_random *random;
    uint32_t *order, used;
} dealer;

static void deal(dealer *d, uint32_t count, uint32_t size, inq_conflicts *combinations)
{
    const inq_factors *factors = d->model->factors;
    for (uint32_t c = 0; c < count; c++) {
        if (d->model->shape.overlap) {
            inq_random_shuffle(d->random, d->order, factors->size);
            d->used = 0;
        }
        require(d->used + size <= factors->size);
        uint32_t values[3];
        for (uint32_t i = 0; i < size; i++) {
            const uint32_t f = d->order[d->used++];
            values[i] = factors->starts.at[f] +
                        inq_random_below(d->random, inq_factors_count_values(factors, f));
        }
        assert_ok(inq_conflicts_add(combinations, values, size));
    }
}

test_factor_model *test_factor_model_new(test_factor_shape shape, inq_random *random)
{
    test_factor_model *model;
    assert_ok(INQ_NEW(model, 1));
    *model = (test_factor_model){shape, make_factors(shape, random)};
    model->random = inq_random_from(inq_random_bits(random));
    assert_ok(inq_conflicts_new(model->factors->names, &model->hidden));
    assert_ok(inq_conflicts_new(model->factors->names, &model->forbidden));
    assert_ok(inq_conflicts_new(model->factors->names, &model->untold));
    dealer d = {model, random};
    assert_ok(INQ_NEW(d.order, shape.factors));
    inq_random_order(random, d.order, shape.factors);
    for (uint32_t size = 1; size <= 3; size++)
        deal(&d, shape.conflicts[size - 1], size, model->hidden);
    deal(&d, shape.forbidden, 2, model->forbidden);
    deal(&d, shape.untold, 2, model->untold);
    inq_free(d.order);
    return model;
}

void test_factor_model_free(test_factor_model *model)
{
    inq_factors_free(model->factors);
    inq_conflicts_free(model->hidden);
    inq_conflicts_free(model->forbidden);
    inq_conflicts_free(model->untold);
    inq_free(model);
}

bool test_factor_holds_any(const inq_factors *factors, const uint32_t *configuration,
                           const inq_conflicts *combinations)
{
    size_t size;
    const uint32_t *values;
    for (uint32_t i = 0; (values = inq_conflicts_at(combinations, i, &size)); i++) {
        while (size > 0 &&
               configuration[factors->factor_of.at[values[size - 1]]] == values[size - 1])
            size--;
        if (size == 0)
            return true;
    }
    return false;
}

static inq_status answer_run(void *context, const inq_question *question, inq_answer *answer)
{
    test_factor_model *model = context;
    const inq_factors *factors = model->factors;
    require(question->size == factors->size);
    for (uint32_t f = 0; f < factors->size; f++)
        require(factors->factor_of.at[question->items[f]] == f);
    require(!test_factor_holds_any(factors, question->items, model->forbidden));
    model->runs++;
    const bool fails = test_factor_holds_any(factors, question->items, model->hidden);
    const double wrong = fails ? model->shape.missed : model->shape.spurious;
    answer->value = fails != (inq_random_real(&model->random) < wrong);
    if (test_factor_holds_any(factors, question->items, model->untold) ||
        inq_random_real(&model->random) < model->shape.skipped)
        *answer = (inq_answer){INQ_CANNOT_TELL};
    if (model->shape.fails_from && model->runs >= model->shape.fails_from)
        answer->value = 1;
    if (model->shape.skips_from && model->runs >= model->shape.skips_from)
        *answer = (inq_answer){INQ_CANNOT_TELL};
    return INQ_OK;
}

inq_status test_factor_model_learn(test_factor_model *model, inq_plan plan,
                                   inq_factor_conflicts **found)
{
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(answer_run, model, 1, &oracle));
    const inq_factors_options options = {model->shape.size, .forbidden = model->forbidden};
    const inq_status status = inq_factors_learn(oracle, model->factors, &options, &plan, found);
    inq_oracle_free(oracle);
    return status;
}

bool test_factor_lists_equal(const inq_conflicts *a, const inq_conflicts *b)
{
    uint32_t shared = 0;
    size_t size, other_size;
    const uint32_t *one, *other;
    for (uint32_t i = 0; (one = inq_conflicts_at(a, i, &size)); i++)
        for (uint32_t j = 0; (other = inq_conflicts_at(b, j, &other_size)); j++)
            shared += size == other_size && memcmp(one, other, size * sizeof *one) == 0;
    return shared == inq_conflicts_size(a) && shared == inq_conflicts_size(b);
}

test_factor_outcomes test_factor_try(test_factor_shape shape, inq_plan plan, uint32_t trials)
{
    test_factor_outcomes ends = {0};
    for (plan.seed = 0; plan.seed < trials; plan.seed++) {
        inq_random random = inq_random_from(plan.seed + 1000);
        test_factor_model *model = test_factor_model_new(shape, &random);
        inq_factor_conflicts *found;
        const inq_status status = test_factor_model_learn(model, plan, &found);
        require(status == INQ_OK || test_is_refusal(status));
        if (status != INQ_OK)
            ends.refused++;
        else if (test_factor_lists_equal(model->hidden, inq_factor_conflicts_list(found)))
            ends.right++;
        else
            ends.wrong++;
        ends.runs += (double)model->runs / trials;
        inq_factor_conflicts_free(found);
        test_factor_model_free(model);
    }
    return ends;
}
