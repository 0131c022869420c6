/* Searching for a bound. People choose round ones, or one less, so the search settles a digit at a
 * time, from the highest, and after each tries whether it is done. */
#include "grammar/json/learn/place.h"

/* The numbers are mirrored if the search goes down. */
typedef struct {
    inq_json_place *place;
    inq_json_series series;
    int64_t sign;
    int64_t accepted, rejected;
} edge_search;

static inq_status try_number(edge_search *s, int64_t number)
{
    bool accepted;
    if (number <= s->accepted || number >= s->rejected)
        return INQ_OK;
    INQ_TRY(
        inq_json_ask_new(s->place, s->series.make(s->series.context, s->sign * number), &accepted));
    *(accepted ? &s->accepted : &s->rejected) = number;
    return INQ_OK;
}

/* The powers of ten with either sign, and 0, in ascending order. */
static int64_t landmark(int index)
{
    int64_t power = index != 0;
    for (int i = abs(index); i > 1; i--)
        power *= 10;
    return index < 0 ? -power : power;
}

static inq_status find_magnitude(edge_search *s)
{
    INQ_TRY(try_number(s, 0));
    for (;;) {
        int low = -17, high = 17;
        while (landmark(low) <= s->accepted)
            low++;
        while (landmark(high) >= s->rejected)
            high--;
        if (low > high)
            return INQ_OK;
        INQ_TRY(try_number(s, landmark((low + high) / 2)));
    }
}

static int64_t divide_down(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

static inq_status find_digit(edge_search *s, int64_t power)
{
    for (;;) {
        const int64_t low = divide_down(s->accepted, power) + 1;
        const int64_t high = divide_down(s->rejected - 1, power);
        if (low > high)
            return INQ_OK;
        INQ_TRY(try_number(s, (low + high) / 2 * power));
    }
}

inq_status inq_json_find_edge(inq_json_place *place, inq_json_series series, int64_t inside,
                              int64_t far, int64_t *edge)
{
    const int64_t sign = far < inside ? -1 : 1;
    edge_search s = {place, series, sign, sign * inside, sign * far + 1};
    INQ_TRY(try_number(&s, sign * far));
    INQ_TRY(try_number(&s, s.accepted + 1));
    INQ_TRY(find_magnitude(&s));
    for (int64_t power = landmark(16); power > 0; power /= 10) {
        if (divide_down(s.accepted, power) == divide_down(s.rejected - 1, power))
            continue;
        if (s.accepted % 10 == 0)
            INQ_TRY(try_number(&s, s.accepted + 1));
        if (s.rejected % 10 == 0)
            INQ_TRY(try_number(&s, s.rejected - 1));
        INQ_TRY(find_digit(&s, power));
    }
    *edge = sign * s.accepted;
    return INQ_OK;
}

inq_status inq_json_find_most(inq_json_place *place, inq_json_series series, int64_t inside,
                              int64_t far, double *most)
{
    int64_t edge;
    far = INQ_MAX(far, inside + 1);
    INQ_TRY(inq_json_find_edge(place, series, inside, far, &edge));
    *most = edge == far ? INFINITY : (double)edge;
    return INQ_OK;
}
