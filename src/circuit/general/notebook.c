#include "circuit/general/notebook.h"

#include "circuit/circuit.h"

#include <string.h>

enum {
    MOST_ATTEMPTS = 3, /* at an experiment whose outcome the black box cannot tell */
};

/* Wires are packed in stripes: byte i holds wires i, i + stripe, and so on. Each stripe is then
 * one plain loop. A wire is stored as its value plus one, which makes INQ_FREE zero. */
static size_t stripe_of(const inq_notebook *book)
{
    return ((size_t)book->size * book->bits + 7) / 8;
}

inq_status inq_notebook_init(inq_notebook *book, inq_oracle *oracle, const inq_wires *wires,
                             uint32_t most_values)
{
    *book = (inq_notebook){oracle, wires, .size = inq_names_size(wires->names), .bits = 2};
    while (most_values >> book->bits)
        book->bits *= 2;
    INQ_TRY(INQ_NEW(book->packed, stripe_of(book)));
    return INQ_NEW(book->unpacked, book->size);
}

void inq_notebook_clear(inq_notebook *book)
{
    inq_table_clear(&book->experiments);
    inq_free(book->notes.at);
    inq_free(book->packed);
    inq_free(book->unpacked);
    inq_free(book->asked.at);
    inq_free(book->items.at);
    inq_free(book->values.at);
    inq_free(book->questions.at);
    inq_free(book->answers.at);
}

inq_status inq_notebook_add(inq_notebook *book, const uint8_t *experiment, uint32_t *number)
{
    const size_t stripe = stripe_of(book), size = book->size;
    uint8_t *packed = memset(book->packed, 0, stripe);
    for (size_t first = 0, shift = 0; first < size; first += stripe, shift += book->bits)
        for (size_t i = 0, end = INQ_MIN(stripe, size - first); i < end; i++)
            packed[i] |= (uint8_t)((experiment[first + i] + 1) << shift);
    INQ_TRY(inq_table_add(&book->experiments, packed, stripe, number));
    if (*number < book->notes.size)
        return INQ_OK;
    return INQ_PUSH(book->notes, (inq_note){INQ_UNASKED, .probes = INQ_NONE});
}

static uint8_t unpack(uint8_t byte, size_t shift, uint32_t bits)
{
    return (uint8_t)((byte >> shift & ((1 << bits) - 1)) - 1);
}

void inq_notebook_read(const inq_notebook *book, uint32_t number, uint8_t *experiment)
{
    const size_t stripe = stripe_of(book), size = book->size;
    const uint32_t bits = book->bits;
    const uint8_t *packed = inq_table_key(&book->experiments, number, NULL);
    for (size_t first = 0, shift = 0; first < size; first += stripe, shift += bits)
        for (size_t i = 0, end = INQ_MIN(stripe, size - first); i < end; i++)
            experiment[first + i] = unpack(packed[i], shift, bits);
}

uint8_t inq_notebook_at(const inq_notebook *book, uint32_t number, uint32_t wire)
{
    const size_t stripe = stripe_of(book);
    const uint8_t *packed = inq_table_key(&book->experiments, number, NULL);
    return unpack(packed[wire % stripe], wire / stripe * book->bits, book->bits);
}

/* Turns the experiments in book->asked into book->questions. */
static inq_status form_questions(inq_notebook *book)
{
    const size_t count = book->asked.size, size = book->size;
    INQ_TRY(INQ_RESERVE(book->items, count * size));
    INQ_TRY(INQ_RESERVE(book->values, count * size));
    INQ_TRY(INQ_RESIZE(book->questions, count));
    const uint8_t *experiment = book->unpacked;
    for (size_t i = 0; i < count; i++) {
        uint32_t *items = book->items.at + i * size, *values = book->values.at + i * size;
        inq_notebook_read(book, book->asked.at[i], book->unpacked);
        size_t fixed = 0;
        for (uint32_t wire = 0; wire < size; wire++) {
            items[fixed] = wire;
            values[fixed] = experiment[wire];
            fixed += experiment[wire] != INQ_FREE;
        }
        const uint32_t attempt = book->notes.at[book->asked.at[i]].attempts;
        book->questions.at[i] = (inq_question){INQ_ASK_INJECT, attempt, fixed, items, values};
    }
    return INQ_OK;
}

/* Asks for the experiments in book->asked, and notes the outcomes that were unknown. */
static inq_status ask_round(inq_notebook *book)
{
    const size_t count = book->asked.size;
    if (count == 0)
        return INQ_OK;
    INQ_TRY(form_questions(book));
    book->answers.size = 0;
    INQ_TRY(INQ_RESIZE(book->answers, count));
    const inq_status status =
        inq_oracle_ask(book->oracle, book->questions.at, count, book->answers.at);

    for (size_t i = 0; i < count; i++) {
        const inq_answer *answer = &book->answers.at[i];
        inq_note *note = &book->notes.at[book->asked.at[i]];
        if (answer->reply == INQ_OPEN)
            continue;
        if (answer->reply == INQ_ANSWERED)
            INQ_TRY(inq_wires_check_output(book->wires, answer->value));
        note->attempts++;
        if (note->outcome >= INQ_UNTOLD)
            note->outcome = answer->reply == INQ_ANSWERED ? (uint8_t)answer->value : INQ_UNTOLD;
    }
    return status;
}

static inq_status enlist(inq_notebook *book, uint32_t number)
{
    for (size_t i = 0; i < book->asked.size; i++)
        if (book->asked.at[i] == number)
            return INQ_OK;
    return INQ_PUSH(book->asked, number);
}

static bool is_worth_asking(const inq_notebook *book, uint32_t number)
{
    return !inq_notebook_knows(book, number) && book->notes.at[number].attempts < MOST_ATTEMPTS;
}

inq_status inq_notebook_ask(inq_notebook *book, const uint32_t *numbers, size_t size)
{
    book->asked.size = 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t injected = inq_notebook_at(book, numbers[i], book->wires->observed);
        if (injected != INQ_FREE)
            book->notes.at[numbers[i]] = (inq_note){injected, .repeated = true, .probes = INQ_NONE};
        else if (is_worth_asking(book, numbers[i]))
            INQ_TRY(enlist(book, numbers[i]));
    }
    return ask_round(book);
}

inq_status inq_notebook_try(inq_notebook *book, const uint8_t *experiment, uint32_t *number)
{
    INQ_TRY(inq_notebook_add(book, experiment, number));
    while (is_worth_asking(book, *number))
        INQ_TRY(inq_notebook_ask(book, number, 1));
    return INQ_OK;
}

inq_status inq_notebook_repeat(inq_notebook *book, const uint32_t *numbers, size_t size,
                               inq_experiments *evidence)
{
    book->asked.size = 0;
    for (size_t i = 0; i < size; i++)
        if (!book->notes.at[numbers[i]].repeated)
            INQ_TRY(enlist(book, numbers[i]));
    INQ_TRY(ask_round(book));
    for (size_t i = 0; i < book->asked.size; i++) {
        inq_note *note = &book->notes.at[book->asked.at[i]];
        const uint8_t again = (uint8_t)book->answers.at[i].value;
        note->repeated = true;
        if (book->answers.at[i].reply != INQ_ANSWERED || again == note->outcome)
            continue;
        INQ_TRY(inq_experiments_add(evidence, &book->questions.at[i], note->outcome));
        INQ_TRY(inq_experiments_add(evidence, &book->questions.at[i], again));
        return INQ_FAIL(INQ_CONTRADICTION,
                        "one experiment gave %d and then %d: the black box is noisy, or keeps a "
                        "state from one experiment to the next",
                        note->outcome, again);
    }
    return INQ_OK;
}

inq_status inq_notebook_cite(inq_notebook *book, uint32_t number, inq_experiments *evidence)
{
    book->asked.size = 0;
    INQ_TRY(INQ_PUSH(book->asked, number));
    INQ_TRY(form_questions(book));
    return inq_experiments_add(evidence, book->questions.at, inq_notebook_outcome(book, number));
}
