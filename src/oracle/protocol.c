#include "oracle/protocol.h"

#include "io/quote.h"

#include <inttypes.h>
#include <math.h>

static const char *text_member(inq_ask ask)
{
    return ask == INQ_ASK_MEMBER ? "graph" : "grammar";
}

void inq_protocol_write_question(inq_text *text, const inq_names *names,
                                 const inq_question *question)
{
    inq_text_add(text, ",\"ask\":");
    inq_quote_json(text, inq_ask_name(question->ask));
    if (question->text) {
        inq_text_format(text, ",\"%s\":", text_member(question->ask));
        inq_quote_json(text, question->text);
    } else if (question->ask == INQ_ASK_INJECT) {
        inq_text_add(text, ",\"fixed\":{");
        for (size_t i = 0; i < question->size; i++) {
            inq_text_add(text, i ? "," : "");
            inq_quote_json(text, inq_names_at(names, question->items[i]));
            inq_text_add_char(text, ':');
            inq_text_add_whole(text, question->values[i]);
        }
        inq_text_add_char(text, '}');
    } else {
        inq_text_add(text, ",\"items\":");
        inq_quote_json_names(text, names, question->items, question->size);
    }
    if (question->attempt)
        inq_text_format(text, ",\"attempt\":%" PRIu32, question->attempt);
}

void inq_protocol_write_answer(inq_text *text, inq_ask ask, const inq_answer *answer)
{
    if (answer->reply == INQ_CANNOT_TELL) {
        inq_text_add(text, ",\"skip\":true");
        return;
    }
    inq_text_add(text, ",\"answer\":");
    if (answer->counterexample)
        inq_quote_json(text, answer->counterexample);
    else if (ask == INQ_ASK_EQUIVALENT || isinf(answer->value))
        inq_text_add(text, "null");
    else if (inq_ask_is_yes_or_no(ask))
        inq_text_add(text, answer->value != 0 ? "true" : "false");
    else
        inq_text_add_number(text, answer->value, 17);
}

inq_status inq_protocol_parse(const char *line, size_t size, json_t **object)
{
    json_error_t error;
    *object = json_loadb(line, size, JSON_REJECT_DUPLICATES, &error);
    if (json_is_object(*object))
        return INQ_OK;
    inq_message_set("not a JSON object (%s)", *object ? "an array" : error.text);
    json_decref(*object);
    *object = NULL;
    return INQ_BAD_INPUT;
}

inq_status inq_protocol_read_ask(const json_t *object, inq_ask *ask)
{
    const char *name = json_string_value(json_object_get(object, "ask"));
    if (!name || !inq_ask_from_name(name, ask))
        return INQ_FAIL(INQ_BAD_INPUT,
                        "\"ask\" must be distance, any, count, inject, member or equivalent");
    return INQ_OK;
}

static bool read_index(const json_t *value, uint32_t *index)
{
    *index = (uint32_t)json_integer_value(value);
    return json_is_integer(value) && *index == json_integer_value(value);
}

static inq_status read_fixed(json_t *fixed, inq_name_resolver resolve, void *context,
                             inq_parsed_question *parsed)
{
    if (!json_is_object(fixed))
        return INQ_FAIL(INQ_BAD_INPUT, "\"fixed\" must be an object of wires and values");
    INQ_TRY(INQ_RESERVE(parsed->values, 1)); /* not null, even if nothing is fixed */
    for (void *at = json_object_iter(fixed); at; at = json_object_iter_next(fixed, at)) {
        uint32_t wire, value;
        if (!read_index(json_object_iter_value(at), &value))
            return INQ_FAIL(INQ_BAD_INPUT, "a wire's value must be a whole number from 0");
        INQ_TRY(resolve(context, json_object_iter_key(at), &wire));
        INQ_TRY(INQ_PUSH(parsed->items, wire));
        INQ_TRY(INQ_PUSH(parsed->values, value));
    }
    parsed->question.values = parsed->values.at;
    return INQ_OK;
}

static inq_status read_items(const json_t *items, inq_name_resolver resolve, void *context,
                             inq_parsed_question *parsed)
{
    if (!json_is_array(items))
        return INQ_FAIL(INQ_BAD_INPUT, "\"items\" must be an array of names");
    if (parsed->question.ask == INQ_ASK_DISTANCE && json_array_size(items) != 2)
        return INQ_FAIL(INQ_BAD_INPUT, "a distance is between two items");
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *name = json_string_value(json_array_get(items, i));
        if (!name)
            return INQ_FAIL(INQ_BAD_INPUT, "an item must be a string");
        uint32_t item;
        INQ_TRY(resolve(context, name, &item));
        INQ_TRY(INQ_PUSH(parsed->items, item));
    }
    return INQ_OK;
}

inq_status inq_protocol_read_question(json_t *object, inq_name_resolver resolve, void *context,
                                      inq_parsed_question *parsed)
{
    inq_question *question = &parsed->question;
    *question = (inq_question){0};
    parsed->items.size = parsed->values.size = 0;
    INQ_TRY(inq_protocol_read_ask(object, &question->ask));
    const json_t *attempt = json_object_get(object, "attempt");
    if (attempt && !read_index(attempt, &question->attempt))
        return INQ_FAIL(INQ_BAD_INPUT, "\"attempt\" must be a whole number from 0");

    if (question->ask == INQ_ASK_MEMBER || question->ask == INQ_ASK_EQUIVALENT) {
        question->text = json_string_value(json_object_get(object, text_member(question->ask)));
        if (!question->text)
            return INQ_FAIL(INQ_BAD_INPUT, "\"%s\" must be a string", text_member(question->ask));
    } else if (question->ask == INQ_ASK_INJECT) {
        INQ_TRY(read_fixed(json_object_get(object, "fixed"), resolve, context, parsed));
    } else {
        INQ_TRY(read_items(json_object_get(object, "items"), resolve, context, parsed));
    }
    question->items = parsed->items.at;
    question->size = parsed->items.size;
    return INQ_OK;
}

void inq_parsed_question_clear(inq_parsed_question *parsed)
{
    inq_free(parsed->items.at);
    inq_free(parsed->values.at);
    *parsed = (inq_parsed_question){0};
}

inq_status inq_protocol_read_answer(const json_t *object, inq_ask ask, inq_answer *answer)
{
    const json_t *value = json_object_get(object, "answer");
    *answer = (inq_answer){.reply = INQ_ANSWERED};
    if (json_is_true(json_object_get(object, "skip"))) {
        answer->reply = INQ_CANNOT_TELL;
        return INQ_OK;
    }
    if (!value)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no \"answer\", \"skip\" or \"error\"");
    if (ask == INQ_ASK_EQUIVALENT) {
        if (json_is_string(value))
            return inq_string_copy(json_string_value(value), &answer->counterexample);
        return json_is_null(value) ? INQ_OK
                                   : INQ_FAIL(INQ_BAD_INPUT, "the answer must be a graph or null");
    }
    if (json_is_number(value))
        answer->value = json_number_value(value);
    else if (json_is_boolean(value) && (inq_ask_is_yes_or_no(ask) || ask == INQ_ASK_INJECT))
        answer->value = json_is_true(value);
    else
        answer->value = json_is_null(value) ? INFINITY : NAN;
    const char *flaw = inq_answer_flaw(ask, answer->value);
    return flaw ? INQ_FAIL(INQ_BAD_INPUT, "the answer must be %s", flaw) : INQ_OK;
}
