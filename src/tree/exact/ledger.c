#include "tree/exact/ledger.h"

#include "oracle/oracle.h"

#include <math.h>

enum {
    OPEN_ROUND = 1024,     /* if the plan leaves the size open */
    DIGITS_SAMPLE = 1024,  /* answers whose digits are counted */
    FEWEST_DIGITS = 6,     /* what printf gives by default; shorter answers are taken as exact */
    COUNTABLE_DIGITS = 13, /* a double cannot show whether it has more */
};

static inq_status find_or_add(inq_ledger *ledger, uint32_t a, uint32_t b, uint32_t *entry)
{
    const uint32_t pair[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    return inq_table_add(&ledger->pairs, pair, sizeof pair, entry);
}

inq_status inq_ledger_want(inq_ledger *ledger, uint32_t a, uint32_t b)
{
    uint32_t entry;
    return a == b ? INQ_OK : find_or_add(ledger, a, b, &entry);
}

bool inq_ledger_has(const inq_ledger *ledger, uint32_t a, uint32_t b)
{
    const uint32_t pair[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    return a == b || inq_table_find(&ledger->pairs, pair, sizeof pair) != INQ_NONE;
}

/* Counts the digits of the number that the black box gave, which a similarity has been taken from.
 */
static void count_digits(inq_ledger *ledger, double distance)
{
    const double given = ledger->similarity > 0 ? ledger->similarity - distance : distance;
    if (given <= 0)
        return;
    const double dust = 1e-15 * fmax(given, ledger->similarity);
    const int exponent = (int)floor(log10(given));
    int digits = 1;
    for (; digits < COUNTABLE_DIGITS; digits++)
        if (fabs(remainder(given, pow(10, exponent + 1 - digits))) < dust)
            break;
    ledger->digits = INQ_MAX(ledger->digits, digits);
    ledger->decimals = INQ_MAX(ledger->decimals, digits - 1 - exponent);
}

static inq_status record(inq_ledger *ledger, const uint32_t *pair, inq_answer answer)
{
    inq_ledger_entry entry = {.distance = NAN};
    entry.unmeasurable = answer.reply == INQ_CANNOT_TELL;
    entry.saturated = !entry.unmeasurable && isinf(answer.value);
    if (entry.unmeasurable || entry.saturated) {
        ledger->has_gaps = true;
        return INQ_PUSH(ledger->entries, entry);
    }

    entry.distance = answer.value;
    if (answer.value < 0 && answer.value < -inq_ledger_unit(ledger, INQ_ROUNDED_TO_FLOAT))
        return INQ_FAIL(INQ_CONTRADICTION, "the distance between '%s' and '%s' is negative: %g",
                        inq_names_at(ledger->names, pair[0]), inq_names_at(ledger->names, pair[1]),
                        answer.value);
    ledger->largest = fmax(ledger->largest, fmax(answer.value, ledger->similarity - answer.value));
    if (ledger->entries.size < DIGITS_SAMPLE)
        count_digits(ledger, answer.value);
    return INQ_PUSH(ledger->entries, entry);
}

inq_status inq_ledger_ask(inq_ledger *ledger)
{
    const size_t round = ledger->plan->round ? ledger->plan->round : OPEN_ROUND;
    while (ledger->entries.size < inq_table_size(&ledger->pairs)) {
        const size_t first = ledger->entries.size;
        const size_t size = INQ_MIN(round, inq_table_size(&ledger->pairs) - first);
        INQ_TRY(INQ_RESERVE(ledger->questions, size));
        INQ_TRY(INQ_RESERVE(ledger->answers, size));
        inq_question *questions = ledger->questions.at;
        for (size_t i = 0; i < size; i++)
            questions[i] = (inq_question){INQ_ASK_DISTANCE, .size = 2,
                                          .items = inq_ledger_pair(ledger, first + i)};
        INQ_TRY(inq_plan_report(ledger->plan, ledger->done));
        INQ_TRY(inq_oracle_ask(ledger->oracle, questions, size, ledger->answers.at));
        for (size_t i = 0; i < size; i++)
            INQ_TRY(record(ledger, questions[i].items, ledger->answers.at[i]));
    }
    return INQ_OK;
}

inq_status inq_ledger_use(inq_ledger *ledger, uint32_t a, uint32_t b, double *distance)
{
    *distance = 0;
    if (a == b)
        return INQ_OK;
    uint32_t entry;
    INQ_TRY(find_or_add(ledger, a, b, &entry));
    INQ_TRY(inq_ledger_ask(ledger));
    ledger->entries.at[entry].used = true;
    *distance = ledger->entries.at[entry].distance;
    return INQ_OK;
}

double inq_ledger_unit(const inq_ledger *ledger, inq_rounding rounding)
{
    if (ledger->largest == 0)
        return 0;
    const double of_doubles = 1e-11 * ledger->largest; /* long sums, and lengths from Newick */

    /* Programs print either so many digits or so many decimals. */
    const double exponent = floor(log10(ledger->largest));
    const double by_digits = exponent + 1 - INQ_MAX(ledger->digits, FEWEST_DIGITS);
    const double by_decimals = fmin(-INQ_MAX(ledger->decimals, FEWEST_DIGITS), exponent - 3);
    const double printed = fmax(of_doubles, pow(10, fmax(by_digits, by_decimals)));
    const double of_floats = fmax(printed, pow(10, exponent - 6));

    /* Errors a little above the unit would split nodes and yet pass the checks, so a rounding that
     * is close to the next gives way to it. */
    const double close = 101;
    if (rounding == INQ_ROUNDED_TO_DOUBLE)
        return printed < close * of_doubles ? printed : of_doubles;
    return rounding == INQ_ROUNDED_AS_PRINTED && of_floats > close * printed ? printed : of_floats;
}

void inq_ledger_tally(const inq_ledger *ledger, inq_tree_summary *summary)
{
    for (size_t i = 0; i < ledger->entries.size; i++) {
        const inq_ledger_entry *entry = &ledger->entries.at[i];
        summary->saturated += entry->saturated;
        summary->unmeasurable += entry->unmeasurable;
        summary->checked += !entry->used && !entry->saturated && !entry->unmeasurable;
    }
}

void inq_ledger_clear(inq_ledger *ledger)
{
    inq_table_clear(&ledger->pairs);
    inq_free(ledger->entries.at);
    inq_free(ledger->questions.at);
    inq_free(ledger->answers.at);
    *ledger = (inq_ledger){ledger->oracle, ledger->names, ledger->plan, ledger->similarity,
                           .done = ledger->done};
}
