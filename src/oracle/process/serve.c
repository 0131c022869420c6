/* The other end of the worker protocol. Whatever lines have arrived make one round. */
#include "io/items.h"
#include "io/quote.h"
#include "oracle/process/process.h"
#include "oracle/protocol.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_ROUND = 4096,
    LONGEST_LINE = 256 << 20
};

typedef struct {
    json_t *object;
    inq_parsed_question parsed;
} request;

typedef struct {
    inq_stream input, output;
    size_t consumed, scanned; /* of the input: used up, and known to hold no further line end */
    bool launched;            /* then the end of input means that nobody awaits the answers */

    inq_oracle *oracle;
    inq_names *growing; /* if any name is an item */
    inq_opener open;    /* otherwise the first question makes the oracle, which has its own names */
    void *context;
    const inq_names *names;
    inq_ask ask; /* of that question */

    size_t size; /* of the round being gathered */
    request requests[LARGEST_ROUND];
    inq_question questions[LARGEST_ROUND];
    inq_answer answers[LARGEST_ROUND];
    inq_status first_failure;
    char message[INQ_MESSAGE_SIZE];
} server;

/* Moves bytes both ways, so that a client that writes all before it reads cannot jam us. */
static inq_status pump(server *s, int milliseconds)
{
    inq_text *unsent = &s->output.bytes;
    struct pollfd watched[] = {{s->input.descriptor, POLLIN},
                               {unsent->size ? s->output.descriptor : -1, POLLOUT}};
    INQ_TRY(unsent->status);
    if (poll(watched, 2, milliseconds) <= 0)
        return INQ_OK;
    if (watched[0].revents) {
        char chunk[1 << 16];
        const ssize_t size = read(s->input.descriptor, chunk, sizeof chunk);
        if (size > 0) {
            inq_text_add_bytes(&s->input.bytes, chunk, (size_t)size);
        } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
            s->input.descriptor = -1;
            inq_text_add_char(&s->input.bytes, '\n');
        }
    }
    if (watched[1].revents) {
        const ssize_t size = write(s->output.descriptor, unsent->at, MIN(unsent->size, PIPE_BUF));
        if (size < 0 && errno != EINTR && errno != EAGAIN)
            return INQ_FAIL(INQ_IO_FAILED, "cannot write an answer: %s", g_strerror(errno));
        inq_text_drop(unsent, (size_t)MAX(size, 0));
    }
    return s->input.bytes.status;
}

static inq_status flush(server *s)
{
    while (s->output.bytes.size)
        INQ_TRY(pump(s, -1));
    return s->output.bytes.status;
}

/* The next line that has arrived and is not blank, or null. */
static const char *next_line(server *s, size_t *size)
{
    const inq_text *bytes = &s->input.bytes;
    while (s->scanned < bytes->size) {
        const char *line = bytes->at + s->consumed;
        const char *end = memchr(bytes->at + s->scanned, '\n', bytes->size - s->scanned);
        s->scanned = end ? (size_t)(end - bytes->at) + 1 : bytes->size;
        if (!end)
            break;
        s->consumed = s->scanned;
        *size = (size_t)(end - line);
        if (strspn(line, " \t\r") < *size)
            return line;
    }
    return NULL;
}

static inq_status await_input(server *s)
{
    inq_text_drop(&s->input.bytes, s->consumed);
    s->scanned -= s->consumed;
    s->consumed = 0;
    if (s->scanned > LONGEST_LINE)
        return INQ_FAIL(INQ_TOO_LARGE, "a question of more than %d MiB", LONGEST_LINE >> 20);
    return pump(s, -1);
}

static void open_reply(server *s, const json_t *object)
{
    char *id = json_dumps(json_object_get(object, "id"), JSON_ENCODE_ANY | JSON_COMPACT);
    inq_text_format(&s->output.bytes, "{\"id\":%s", id ? id : "null");
    free(id);
}

static void reply_with_error(server *s, const json_t *object, inq_status status)
{
    open_reply(s, object);
    inq_text_add(&s->output.bytes, ",\"error\":");
    inq_quote_json(&s->output.bytes, inq_message());
    inq_text_add(&s->output.bytes, "}\n");
    if (s->first_failure == INQ_OK) {
        s->first_failure = status;
        g_strlcpy(s->message, inq_message(), sizeof s->message);
    }
}

static inq_status on_arrival(void *self, const inq_round *round, size_t index)
{
    server *s = self;
    open_reply(s, s->requests[index].object);
    inq_protocol_write_answer(&s->output.bytes, round->questions[index].ask,
                              &round->answers[index]);
    inq_text_add(&s->output.bytes, "}\n");
    return s->output.bytes.status;
}

static inq_status on_pause(void *self)
{
    server *s = self;
    INQ_TRY(flush(s));
    if (!s->launched)
        return INQ_OK;
    INQ_TRY(pump(s, 0));
    return s->input.descriptor < 0 ? INQ_FAIL(INQ_INTERRUPTED, "the run has ended") : INQ_OK;
}

static inq_status answer_round(server *s)
{
    const inq_listener listener = {on_arrival, on_pause, s};
    const inq_round round = {s->size, s->questions, s->answers, &listener};
    const inq_status status = inq_oracle_forward(s->oracle, &round);
    for (size_t i = 0; i < s->size; i++) {
        if (s->answers[i].reply == INQ_OPEN)
            reply_with_error(s, s->requests[i].object, status);
        inq_free(s->answers[i].counterexample);
        json_decref(s->requests[i].object);
    }
    s->size = 0;
    return status == INQ_INTERRUPTED ? status : flush(s);
}

static inq_status resolve(void *self, const char *name, uint32_t *index)
{
    const server *s = self;
    if (s->growing)
        return inq_names_add(s->growing, name, index);
    *index = s->names ? inq_names_find(s->names, name) : INQ_NONE;
    return *index == INQ_NONE ? INQ_FAIL(INQ_BAD_INPUT, "there is no item '%.200s'", name) : INQ_OK;
}

/* Oracles with names of their own expect items in that order, and each once. */
static inq_status sort_items(const server *s, const json_t *object, inq_parsed_question *parsed)
{
    uint32_t *items = parsed->items.at;
    inq_indices_sort(items, parsed->items.size);
    for (size_t i = 0; i < parsed->items.size; i++) {
        const char *name = inq_names_at(s->names, items[i]);
        if (i && items[i] == items[i - 1] && parsed->question.ask != INQ_ASK_DISTANCE)
            return INQ_FAIL(INQ_BAD_INPUT, "the item '%.200s' comes twice", name);
        if (parsed->question.values)
            parsed->values.at[i] = (uint32_t)json_integer_value(
                json_object_get(json_object_get(object, "fixed"), name));
    }
    return INQ_OK;
}

static inq_status prepare_oracle(server *s, const json_t *object)
{
    inq_ask ask;
    INQ_TRY(inq_protocol_read_ask(object, &ask));
    ask = ask == INQ_ASK_EQUIVALENT ? INQ_ASK_MEMBER : ask;
    if (s->open) {
        const inq_opener open = s->open;
        s->open = NULL;
        s->ask = ask;
        INQ_TRY(open(s->context, ask, &s->names, &s->oracle));
    }
    if (!s->oracle)
        return INQ_FAIL(s->first_failure, "%s", s->message);
    if (ask != s->ask)
        return INQ_FAIL(INQ_BAD_INPUT, "this server answers '%s' only", inq_ask_name(s->ask));
    return INQ_OK;
}

static inq_status add_request(server *s, json_t *object)
{
    if (s->size == LARGEST_ROUND)
        INQ_TRY(answer_round(s));
    if (!s->growing)
        INQ_TRY(prepare_oracle(s, object));
    request *r = &s->requests[s->size];
    INQ_TRY(inq_protocol_read_question(object, resolve, s, &r->parsed));
    if (!s->growing)
        INQ_TRY(sort_items(s, object, &r->parsed));
    r->object = json_incref(object);
    s->questions[s->size] = r->parsed.question;
    s->answers[s->size++] = (inq_answer){.reply = INQ_OPEN};
    return INQ_OK;
}

static inq_status serve(server *s)
{
    for (;;) {
        size_t size;
        const char *line = next_line(s, &size);
        if (line) {
            json_t *object;
            inq_status status = inq_protocol_parse(line, size, &object);
            if (status == INQ_OK)
                status = add_request(s, object);
            if (status != INQ_OK)
                reply_with_error(s, object, status);
            json_decref(object);
        } else if (s->size) {
            INQ_TRY(answer_round(s));
        } else if (s->input.descriptor >= 0) {
            INQ_TRY(await_input(s));
        } else {
            INQ_TRY(flush(s));
            return s->first_failure == INQ_OK ? INQ_OK
                                              : INQ_FAIL(s->first_failure, "%s", s->message);
        }
    }
}

static inq_status server_new(int input, int output, server **s)
{
    INQ_TRY(INQ_NEW(*s, 1));
    (*s)->input.descriptor = input;
    (*s)->output.descriptor = output;
    return INQ_OK;
}

static void server_free(server *s)
{
    inq_oracle_free(s->oracle);
    for (size_t i = 0; i < LARGEST_ROUND; i++)
        inq_parsed_question_clear(&s->requests[i].parsed);
    inq_free(s->input.bytes.at);
    inq_free(s->output.bytes.at);
    inq_free(s);
}

inq_status inq_serve(int input, int output, inq_opener open, void *context)
{
    server *s;
    INQ_TRY(server_new(input, output, &s));
    s->open = open;
    s->context = context;
    const inq_status status = serve(s);
    server_free(s);
    return status;
}

static inq_status await_greeting(server *s, json_t **object)
{
    const char *line;
    size_t size;
    while (!(line = next_line(s, &size))) {
        if (s->input.descriptor < 0)
            return INQ_FAIL(INQ_BAD_INPUT, "serve needs a black box, as in 'inquest serve -- CMD'");
        INQ_TRY(await_input(s));
    }
    s->launched = true;
    return inq_protocol_parse(line, size, object);
}

static inq_status copy_item(void *items, char *line)
{
    return inq_items_add_line(items, line);
}

inq_status inq_serve_process(int input, int output, const inq_process_options *options,
                             const inq_items *items)
{
    inq_status status;
    inq_items *own = NULL;
    json_t *object = NULL;
    inq_greeting greeting = {0};
    server *s;
    INQ_TRY(server_new(input, output, &s));
    INQ_CHECK(inq_items_new(&own));
    if (options) {
        INQ_CHECK(inq_items_visit_lines(items, copy_item, own));
    } else {
        INQ_CHECK(await_greeting(s, &object));
        INQ_CHECK(inq_greeting_read(object, &greeting, own));
        options = &greeting.options;
    }
    s->growing = inq_items_open_names(own);
    INQ_CHECK(inq_oracle_from_process(options, own, &s->oracle));
    if (s->launched)
        inq_text_add(&s->output.bytes, INQ_GREETING_REPLY "\n");
    status = serve(s);
done:
    server_free(s);
    inq_free(greeting.command.at);
    json_decref(object);
    inq_items_free(own);
    return status;
}
