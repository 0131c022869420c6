/* A new kind of question is one row here, and one name at the end of inq_ask: the keys in journals
 * and sheets depend on that order. */
#include "oracle/kind.h"

#include "io/format.h"

#include <float.h>

#define YES_OR_NO                                                                          \
    .answer = INQ_ANSWER_YES_OR_NO, .most = 1, .whole = true, .expected = "true or false", \
    .hint = "yes or no"

/* Those that a double holds exactly. */
#define WHOLE_NUMBERS \
    .least = 1 - 0x1p53, .most = 0x1p53 - 1, .whole = true, .expected = "a whole number below 2^53"

/* clang-format off */
const inq_kind inq_kinds[] = {
    [INQ_ASK_DISTANCE] = {
        .name = "distance", .payload = INQ_PAYLOAD_PAIR, .member = "items",
        .answer = INQ_ANSWER_NUMBER, .least = -DBL_MAX, .most = INFINITY, .expected = "a number",
        .heading = "distance", .hint = "a number, or NA if too far to measure",
    },
    [INQ_ASK_ANY] = {
        .name = "any", .payload = INQ_PAYLOAD_SET, .member = "items",
        YES_OR_NO, .failure_is_yes = true,
        .heading = "fails",
    },
    [INQ_ASK_COUNT] = {
        .name = "count", .payload = INQ_PAYLOAD_SET, .member = "items",
        .answer = INQ_ANSWER_NUMBER, WHOLE_NUMBERS,
        .heading = "count", .hint = "a whole number",
    },
    [INQ_ASK_INJECT] = {
        .name = "inject", .payload = INQ_PAYLOAD_ASSIGNMENT, .member = "fixed",
        .answer = INQ_ANSWER_NUMBER, WHOLE_NUMBERS, .levels = true,
        .heading = "value", .hint = "a whole number from 0",
    },
    [INQ_ASK_MEMBER] = {
        .name = "member", .payload = INQ_PAYLOAD_TEXT, .member = "graph",
        YES_OR_NO, .failure_is_yes = false,
        .heading = "accepted",
    },
    [INQ_ASK_EQUIVALENT] = {
        .name = "equivalent", .payload = INQ_PAYLOAD_TEXT, .member = "grammar",
        .served_with = &inq_kinds[INQ_ASK_MEMBER],
        .answer = INQ_ANSWER_COUNTEREXAMPLE, .least = -DBL_MAX, .most = DBL_MAX,
        .expected = "a graph or null",
        .heading = "counterexample", .hint = "a graph that the grammar gets wrong, or none",
    },
    [INQ_ASK_PERTURB] = {
        .name = "perturb", .payload = INQ_PAYLOAD_ASSIGNMENT, .member = "fixed",
        .answer = INQ_ANSWER_VALUES, .most = UINT32_MAX, .whole = true, .levels = true,
        .expected = "a whole number from 0",
        .heading = "values", .hint = "WIRE=VALUE for each wire that was read, or none",
    },
    [INQ_ASK_MEASURE] = {
        .name = "measure", .payload = INQ_PAYLOAD_SET, .member = "items",
        .answer = INQ_ANSWER_NUMBER, .least = -DBL_MAX, .most = DBL_MAX, .expected = "a number",
        .heading = "measure", .hint = "a number",
    },
    [INQ_ASK_SAME] = {
        .name = "same", .payload = INQ_PAYLOAD_PAIR, .member = "items",
        YES_OR_NO, .failure_is_yes = false,
        .heading = "same",
    },
    [INQ_ASK_FAILS] = {
        .name = "fails", .payload = INQ_PAYLOAD_TEXT, .member = "text", .is_file = true,
        YES_OR_NO, .failure_is_yes = true,
        .heading = "fails",
    },
    [INQ_ASK_FAILS_BASE64] = {
        .name = "fails-base64", .payload = INQ_PAYLOAD_TEXT, .member = "base64", .is_file = true,
        YES_OR_NO, .failure_is_yes = true,
        .heading = "fails",
    },
    [INQ_ASK_DOCUMENT] = {
        .name = "document", .payload = INQ_PAYLOAD_TEXT, .member = "text", .is_exact = true,
        .sent_as = &inq_kinds[INQ_ASK_MEMBER],
        YES_OR_NO, .failure_is_yes = false,
        .heading = "accepted",
    },
};
/* clang-format on */

const char *inq_ask_name(inq_ask ask)
{
    return ask < INQ_COUNT_OF(inq_kinds) ? inq_kinds[ask].name : NULL;
}

inq_status inq_ask_parse(const char *name, inq_ask *ask)
{
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(inq_kinds, name ? name : "", "\"ask\" must be", &row));
    *ask = (inq_ask)row;
    return INQ_OK;
}

bool inq_ask_from_name(const char *name, inq_ask *ask)
{
    return inq_ask_parse(name, ask) == INQ_OK;
}

inq_payload inq_ask_payload(inq_ask ask)
{
    return inq_kinds[ask].payload;
}

inq_answer_type inq_ask_answer_type(inq_ask ask)
{
    return inq_kinds[ask].answer;
}

inq_ask inq_ask_served_as(inq_ask ask)
{
    return inq_kinds[ask].served_with ? (inq_ask)(inq_kinds[ask].served_with - inq_kinds) : ask;
}
