#include "oracle/protocol.h"

#include "io/quote.h"

#include <inttypes.h>
#include <string.h>

/* Adds `"name":` to an object, after a comma unless it is the first member. */
static void open_member(inq_text *text, const char *name, bool is_first)
{
    inq_text_add(text, is_first ? "" : ",");
    inq_quote_json(text, name);
    inq_text_add_char(text, ':');
}

void inq_protocol_write_question(inq_text *text, const inq_names *names,
                                 const inq_question *question)
{
    const inq_kind *kind = &inq_kinds[question->ask];
    inq_text_add(text, ",\"ask\":");
    inq_quote_json(text, (kind->sent_as ? kind->sent_as : kind)->name);
    open_member(text, kind->member, false);
    if (question->text) {
        inq_quote_json(text, question->text);
    } else if (kind->payload == INQ_PAYLOAD_ASSIGNMENT) {
        inq_text_add_char(text, '{');
        for (size_t i = 0; i < question->size; i++) {
            open_member(text, inq_names_at(names, question->items[i]), i == 0);
            inq_text_add_whole(text, question->values[i]);
        }
        inq_text_add_char(text, '}');
    } else {
        inq_quote_json_names(text, names, question->items, question->size);
    }
    if (question->attempt)
        inq_text_format(text, ",\"attempt\":%" PRIu32, question->attempt);
}

/* Leaves out the items that were not read. */
static void write_values(inq_text *text, const inq_names *names, const inq_answer *answer)
{
    inq_text_add_char(text, '{');
    for (uint32_t item = 0, written = 0; item < answer->size; item++) {
        if (isnan(answer->values[item]))
            continue;
        open_member(text, inq_names_at(names, item), written++ == 0);
        inq_text_add_number(text, answer->values[item], 17);
    }
    inq_text_add_char(text, '}');
}

void inq_protocol_write_answer(inq_text *text, const inq_names *names, inq_ask ask,
                               const inq_answer *answer)
{
    if (answer->reply == INQ_CANNOT_TELL) {
        inq_text_add(text, ",\"skip\":true");
        return;
    }
    const inq_answer_type type = inq_kinds[ask].answer;
    inq_text_add(text, ",\"answer\":");
    if (answer->values)
        write_values(text, names, answer);
    else if (answer->counterexample)
        inq_quote_json(text, answer->counterexample);
    else if (type == INQ_ANSWER_COUNTEREXAMPLE || isinf(answer->value))
        inq_text_add(text, "null");
    else if (type == INQ_ANSWER_YES_OR_NO)
        inq_text_add(text, answer->value != 0 ? "true" : "false");
    else
        inq_text_add_number(text, answer->value, 17);
}

/* Python's json.dumps() writes Infinity and NaN, which JSON lacks. They are read as null. */
static json_t *load_with_infinity(const char *line, size_t size)
{
    static const char pattern[] = "\"(?:[^\"\\\\]++|\\\\.)*+\"(*SKIP)(*FAIL)|Infinity|NaN";
    g_autoptr(GRegex) outside_strings = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autofree char *text =
        g_regex_replace_literal(outside_strings, line, (gssize)size, 0, "null", 0, NULL);
    return json_loads(text, JSON_REJECT_DUPLICATES, NULL);
}

inq_status inq_protocol_parse(const char *line, size_t size, json_t **object)
{
    json_error_t error;
    *object = json_loadb(line, size, JSON_REJECT_DUPLICATES, &error);
    if (!*object && !memchr(line, '\0', size))
        *object = load_with_infinity(line, size);
    if (json_is_object(*object))
        return INQ_OK;
    inq_message_set("not a JSON object (%s)", *object ? "an array" : error.text);
    g_clear_pointer(object, json_decref);
    return INQ_BAD_INPUT;
}

inq_status inq_protocol_read_ask(const json_t *object, inq_ask *ask)
{
    INQ_TRY(inq_ask_parse(json_string_value(json_object_get(object, "ask")), ask));
    for (inq_ask other = 0; inq_ask_name(other); other++)
        if (inq_kinds[other].sent_as == &inq_kinds[*ask] &&
            json_object_get(object, inq_kinds[other].member))
            *ask = other;
    return INQ_OK;
}

static bool read_index(const json_t *value, uint32_t *index)
{
    *index = (uint32_t)json_integer_value(value);
    return json_is_integer(value) && *index == json_integer_value(value);
}

static inq_status read_assignment(json_t *fixed, inq_name_scope scope, inq_parsed_question *parsed)
{
    if (!json_is_object(fixed))
        return INQ_FAIL(INQ_BAD_INPUT, "\"fixed\" must be an object of wires and values");
    INQ_TRY(INQ_RESERVE(parsed->values, 1)); /* not null, even if nothing is fixed */
    for (void *at = json_object_iter(fixed); at; at = json_object_iter_next(fixed, at)) {
        uint32_t wire, value;
        if (!read_index(json_object_iter_value(at), &value))
            return INQ_FAIL(INQ_BAD_INPUT, "a wire's value must be a whole number from 0");
        INQ_TRY(inq_name_scope_resolve(scope, json_object_iter_key(at), &wire));
        INQ_TRY(INQ_PUSH(parsed->items, wire));
        INQ_TRY(INQ_PUSH(parsed->values, value));
    }
    parsed->question.values = parsed->values.at;
    return INQ_OK;
}

static inq_status read_items(const json_t *items, inq_name_scope scope, inq_parsed_question *parsed)
{
    if (!json_is_array(items))
        return INQ_FAIL(INQ_BAD_INPUT, "\"items\" must be an array of names");
    const inq_kind *kind = &inq_kinds[parsed->question.ask];
    if (kind->payload == INQ_PAYLOAD_PAIR && json_array_size(items) != 2)
        return INQ_FAIL(INQ_BAD_INPUT, "'%s' is asked of two items", kind->name);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *name = json_string_value(json_array_get(items, i));
        if (!name)
            return INQ_FAIL(INQ_BAD_INPUT, "an item must be a string");
        uint32_t item;
        INQ_TRY(inq_name_scope_resolve(scope, name, &item));
        INQ_TRY(INQ_PUSH(parsed->items, item));
    }
    return INQ_OK;
}

inq_status inq_protocol_read_question(json_t *object, inq_name_scope scope,
                                      inq_parsed_question *parsed)
{
    inq_question *question = &parsed->question;
    *question = (inq_question){0};
    parsed->items.size = parsed->values.size = 0;
    INQ_TRY(inq_protocol_read_ask(object, &question->ask));
    const json_t *attempt = json_object_get(object, "attempt");
    if (attempt && !read_index(attempt, &question->attempt))
        return INQ_FAIL(INQ_BAD_INPUT, "\"attempt\" must be a whole number from 0");

    const inq_kind *kind = &inq_kinds[question->ask];
    json_t *payload = json_object_get(object, kind->member);
    if (kind->payload == INQ_PAYLOAD_TEXT) {
        question->text = json_string_value(payload);
        if (!question->text)
            return INQ_FAIL(INQ_BAD_INPUT, "\"%s\" must be a string", kind->member);
    } else if (kind->payload == INQ_PAYLOAD_ASSIGNMENT) {
        INQ_TRY(read_assignment(payload, scope, parsed));
    } else {
        INQ_TRY(read_items(payload, scope, parsed));
    }
    question->items = parsed->items.at;
    question->size = parsed->items.size;
    return INQ_OK;
}

void inq_parsed_question_clear(inq_parsed_question *parsed)
{
    INQ_FREE(parsed->items.at, parsed->values.at);
}

/* INFINITY for null, and NaN for what is no number. */
static double number_of(const inq_kind *kind, const json_t *value)
{
    if (json_is_number(value))
        return json_number_value(value);
    if (json_is_boolean(value) && (kind->answer == INQ_ANSWER_YES_OR_NO || kind->levels))
        return json_is_true(value);
    return json_is_null(value) ? INFINITY : NAN;
}

static inq_status read_values(json_t *values, inq_name_scope scope, inq_ask ask, inq_answer *answer)
{
    if (!json_is_object(values))
        return INQ_FAIL(INQ_BAD_INPUT, "the answer must be an object of names and values");
    inq_status status = inq_answer_new_values(answer, inq_name_scope_size(scope));
    for (void *at = json_object_iter(values); at && status == INQ_OK;
         at = json_object_iter_next(values, at))
        status = inq_answer_set_value(answer, ask, scope, json_object_iter_key(at),
                                      number_of(&inq_kinds[ask], json_object_iter_value(at)));
    if (status != INQ_OK)
        inq_answer_clear(answer);
    return status;
}

inq_status inq_protocol_read_answer(json_t *object, inq_name_scope scope, inq_ask ask,
                                    inq_answer *answer)
{
    const inq_kind *kind = &inq_kinds[ask];
    json_t *value = json_object_get(object, "answer");
    *answer = (inq_answer){.reply = INQ_ANSWERED};
    if (json_is_true(json_object_get(object, "skip"))) {
        answer->reply = INQ_CANNOT_TELL;
        return INQ_OK;
    }
    if (!value)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no \"answer\", \"skip\" or \"error\"");
    if (kind->answer == INQ_ANSWER_VALUES)
        return read_values(value, scope, ask, answer);
    if (kind->answer != INQ_ANSWER_COUNTEREXAMPLE)
        answer->value = number_of(kind, value);
    else if (json_is_string(value))
        return inq_string_copy(json_string_value(value), &answer->counterexample);
    else if (!json_is_null(value))
        answer->value = NAN;
    if (!inq_kind_allows(kind, answer->value))
        return INQ_FAIL(INQ_BAD_INPUT, "the answer must be %s", kind->expected);
    return INQ_OK;
}
