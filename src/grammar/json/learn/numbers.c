/* The numbers around a seed: their step, and then their bounds. */
#include "grammar/json/learn/shapes.h"

enum {
    REAL_STEPS = 1000, /* to 1, in the search for the bounds of real numbers */
    MOST_STEPS_TRIED = 10,
    TESTS = 4,
    MOST_NARROWINGS = 6
};

static double step_size(const inq_json_shape *shape)
{
    return shape->step != 0 ? shape->step : 1.0 / REAL_STEPS;
}

static double number_at(const inq_json_shape *shape, int64_t steps)
{
    const double step = step_size(shape);
    return step < 1 ? (double)steps / round(1 / step) : (double)steps * step;
}

static json_t *make_number(const void *shape, int64_t steps)
{
    return inq_json_number(number_at(shape, steps));
}

static inq_status has_neighbour(inq_json_place *place, double seed, double distance, bool *accepted)
{
    const double above = round((seed + distance) * 1e6) / 1e6,
                 below = round((seed - distance) * 1e6) / 1e6;
    INQ_TRY(inq_json_ask_new(place, inq_json_number(above), accepted));
    return *accepted ? INQ_OK : inq_json_ask_new(place, inq_json_number(below), accepted);
}

/* If the seed's multiples are accepted, the step is the seed without its needless prime factors. */
static inq_status find_divisor(inq_json_place *place, double seed, double *step, bool *accepted)
{
    INQ_TRY(inq_json_ask_new(place, inq_json_number(2 * seed), accepted));
    if (*accepted)
        INQ_TRY(inq_json_ask_new(place, inq_json_number(3 * seed), accepted));
    *step = fabs(seed);
    for (int64_t rest = (int64_t)*step, factor = 2; *accepted && rest > 1;) {
        bool is_needless;
        while (rest % factor)
            factor = factor * factor > rest ? rest : factor + 1;
        rest /= factor;
        INQ_TRY(has_neighbour(place, seed, *step / (double)factor, &is_needless));
        *step /= is_needless ? (double)factor : 1;
    }
    return INQ_OK;
}

/* Leaves a step of NaN if the seed stands alone. */
static inq_status find_step(inq_json_place *place, double seed, double *step)
{
    static const double steps[] = {0, 0.01, 0.1, 0.25, 0.5, 1,   2,    3,   4,
                                   5, 8,    10,  15,   60,  100, 1000, 1024};
    bool has_fractions = seed != floor(seed), accepted = false;
    if (!has_fractions)
        INQ_TRY(has_neighbour(place, seed, 0.5, &has_fractions));
    for (size_t i = 0, attempts = 0;
         !accepted && i < INQ_COUNT_OF(steps) && attempts < MOST_STEPS_TRIED; i++) {
        *step = steps[i];
        if ((*step < 1 && !has_fractions) || !inq_json_is_multiple(seed, *step))
            continue;
        INQ_TRY(has_neighbour(place, seed, *step != 0 ? *step : 0.000371, &accepted));
        attempts++;
    }
    if (!accepted && !has_fractions && fabs(seed) > 1)
        INQ_TRY(find_divisor(place, seed, step, &accepted));
    *step = accepted ? *step : NAN;
    return INQ_OK;
}

/* If `far` is a rejected number, it is a bound's outer limit. */
static inq_status find_bound(inq_json_place *place, inq_json_shape *shape, int64_t inside,
                             int64_t far)
{
    const int64_t sign = far < inside ? -1 : 1;
    double *bound = sign < 0 ? &shape->range.least : &shape->range.most;
    bool *is_excluded = sign < 0 ? &shape->range.excludes_least : &shape->range.excludes_most;
    int64_t edge;
    INQ_TRY(inq_json_find_edge(place, (inq_json_series){make_number, shape}, inside, far, &edge));
    *is_excluded = false;
    if (edge != far && shape->step == 0) {
        const double almost = number_at(shape, edge + sign) - (double)sign * 1e-7;
        INQ_TRY(inq_json_ask_new(place, inq_json_number(almost), is_excluded));
    }
    *bound = edge == far ? (double)sign * INFINITY : number_at(shape, edge + sign * *is_excluded);
    return INQ_OK;
}

/* Gives 0 or a number just within a bound, if it is rejected. */
static inq_status test_bounds(inq_json_place *place, const inq_json_shape *shape, json_t **rejected)
{
    const double step = step_size(shape);
    const double inner[] = {shape->range.least + step, shape->range.most - step, 0};
    for (size_t i = 0; !*rejected && i < INQ_COUNT_OF(inner); i++) {
        json_auto_t *number = NULL;
        bool accepted;
        if (!isfinite(inner[i]) || !inq_json_in_range(shape->range, inner[i]))
            continue;
        INQ_TRY(inq_json_set(&number, make_number(shape, llround(inner[i] / step))));
        INQ_TRY(inq_json_expect(place, number, true, &accepted));
        *rejected = accepted ? NULL : json_incref(number);
    }
    return INQ_OK;
}

/* An enumeration may pass for a range with holes, so a rejected member becomes a bound. */
static inq_status narrow(inq_json_place *place, inq_json_shape *shape, int64_t inside, bool *holds)
{
    *holds = false;
    for (int i = 0; !*holds && i < MOST_NARROWINGS; i++) {
        json_auto_t *rejected = NULL;
        INQ_TRY(inq_json_test_shape(place, shape, TESTS, &rejected));
        INQ_TRY(test_bounds(place, shape, &rejected));
        *holds = !rejected;
        if (rejected)
            INQ_TRY(find_bound(place, shape, inside,
                               llround(json_number_value(rejected) / step_size(shape))));
    }
    return INQ_OK;
}

inq_status inq_json_learn_number(inq_json_place *place, json_t *seed)
{
    inq_json_shape shape = inq_json_shape_of(INQ_JSON_NUMBER);
    const double number = json_number_value(seed);
    const double start = fabs(number) < 1e12 ? number : number == floor(number) ? 1e6 : 0.5;
    bool holds;
    INQ_TRY(find_step(place, start, &shape.step));
    if (isnan(shape.step))
        return INQ_OK;
    const int64_t inside = llround(start / step_size(&shape));
    const int64_t far = inq_json_tuning.far_number / (int64_t)fmax(shape.step, 1);
    INQ_TRY(inq_json_ask_new(place, make_number(&shape, inside), &holds));
    if (!holds)
        return INQ_OK;
    INQ_TRY(find_bound(place, &shape, inside, -far));
    INQ_TRY(find_bound(place, &shape, inside, far));
    INQ_TRY(narrow(place, &shape, inside, &holds));
    if (!holds)
        return inq_json_doubt(place, "the numbers follow a rule that was not found");
    if (shape.step > 1 && shape.range.most - shape.range.least <= 2 * shape.step)
        return INQ_OK;
    return inq_json_add_shape(&place->learner->model, &shape, &place->shapes);
}
