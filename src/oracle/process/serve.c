/* The other end of the worker protocol. Whatever lines have arrived make one round. */
#include "io/quote.h"
#include "oracle/oracle.h"
#include "oracle/process/command.h"
#include "oracle/process/handshake.h"
#include "oracle/process/pool.h"
#include "oracle/protocol.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_ROUND = 4096,
    LONGEST_LINE = 256 << 20
};

typedef struct {
    json_t *object;
    inq_parsed_question parsed;
} server_request;

typedef struct {
    inq_stream input, output;
    bool launched; /* by a launcher, so the end of input means that the run has ended */

    inq_oracle *oracle;
    inq_name_scope scope; /* open if the black box is a process, which takes any name for an item */
    inq_opener open;      /* otherwise the first question makes the oracle, with its own names */
    void *context;
    inq_ask ask; /* the kind that this oracle was opened for */

    size_t size; /* of the round being gathered */
    server_request requests[LARGEST_ROUND];
    inq_question questions[LARGEST_ROUND];
    inq_answer answers[LARGEST_ROUND];
    inq_saved_failure failure; /* the first */
    inq_excerpt sent_errors;
} protocol_server;

/* Moves bytes both ways, to avoid a deadlock with a client that writes all before it reads. */
static inq_status transfer(protocol_server *s, int milliseconds)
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

static inq_status flush(protocol_server *s)
{
    while (s->output.bytes.size)
        INQ_TRY(transfer(s, -1));
    return s->output.bytes.status;
}

static inq_status await_input(protocol_server *s)
{
    if (s->input.bytes.size > LONGEST_LINE)
        return INQ_FAIL(INQ_TOO_LARGE, "a question of more than %d MiB", LONGEST_LINE >> 20);
    return transfer(s, -1);
}

static void open_reply(protocol_server *s, const json_t *object)
{
    g_autofree char *id = json_dumps(json_object_get(object, "id"), JSON_ENCODE_ANY | JSON_COMPACT);
    inq_text_format(&s->output.bytes, "{\"id\":%s", id ? id : "null");
}

static void reply_with_error(protocol_server *s, const json_t *object, inq_status status)
{
    open_reply(s, object);
    inq_text_add(&s->output.bytes, ",\"error\":");
    inq_quote_json(&s->output.bytes, inq_message());
    if (inq_message_option())
        inq_text_format(&s->output.bytes, ",\"option\":\"%s\"", inq_message_option());
    inq_text_add(&s->output.bytes, "}\n");
    inq_failure_save_first(&s->failure, status);
}

/* Passes on the black box's standard error whenever it has changed. */
static void add_standard_error(protocol_server *s)
{
    const char *errors = inq_oracle_facts(s->oracle).standard_error;
    if (!errors || strcmp(errors, s->sent_errors.text) == 0)
        return;
    inq_excerpt_take(&s->sent_errors, errors, strlen(errors));
    inq_text_add(&s->output.bytes, ",\"stderr\":");
    inq_quote_json(&s->output.bytes, s->sent_errors.text);
}

static inq_status on_arrival(void *self, const inq_round *round, size_t index)
{
    protocol_server *s = self;
    const inq_ask ask = round->questions[index].ask;
    const inq_answer *answer = &round->answers[index];
    if (!s->scope.open && inq_answer_check_size(answer, ask, inq_name_scope_size(s->scope))) {
        reply_with_error(s, s->requests[index].object, INQ_BOX_BROKE);
        return INQ_BOX_BROKE;
    }
    open_reply(s, s->requests[index].object);
    inq_protocol_write_answer(&s->output.bytes, s->scope.known, ask, answer);
    add_standard_error(s);
    if (s->launched && inq_oracle_facts(s->oracle).exit_status)
        inq_text_format(&s->output.bytes, ",\"status\":%d",
                        inq_oracle_facts(s->oracle).exit_status);
    inq_text_add(&s->output.bytes, "}\n");
    return s->output.bytes.status;
}

static inq_status on_pause(void *self)
{
    protocol_server *s = self;
    INQ_TRY(flush(s));
    if (!s->launched)
        return INQ_OK;
    INQ_TRY(transfer(s, 0));
    return s->input.descriptor < 0 ? INQ_FAIL(INQ_INTERRUPTED, "the run has ended") : INQ_OK;
}

static inq_status answer_round(protocol_server *s)
{
    const inq_listener listener = {.arrived = on_arrival, .paused = on_pause, .self = s};
    const inq_round round = {
        .size = s->size, .questions = s->questions, .answers = s->answers, .listeners = &listener};
    const inq_status status = inq_oracle_forward(s->oracle, &round);
    for (size_t i = 0; i < s->size; i++) {
        if (s->answers[i].reply == INQ_OPEN)
            reply_with_error(s, s->requests[i].object, status);
        inq_answer_clear(&s->answers[i]);
        json_decref(s->requests[i].object);
    }
    s->size = 0;
    return status == INQ_INTERRUPTED ? status : flush(s);
}

/* An oracle with its own names expects a question's items in ascending order, and each once. */
static inq_status sort_items(const protocol_server *s, const json_t *object,
                             inq_parsed_question *parsed)
{
    const inq_kind *kind = &inq_kinds[parsed->question.ask];
    uint32_t *items = parsed->items.at;
    inq_indices_sort(items, parsed->items.size);
    for (size_t i = 0; i < parsed->items.size; i++) {
        const char *name = inq_names_at(s->scope.known, items[i]);
        if (i && items[i] == items[i - 1] && kind->payload != INQ_PAYLOAD_PAIR)
            return INQ_FAIL(INQ_BAD_INPUT, "the item '%.200s' comes twice", name);
        if (parsed->question.values)
            parsed->values.at[i] = (uint32_t)json_integer_value(
                json_object_get(json_object_get(object, kind->member), name));
    }
    return INQ_OK;
}

static inq_status prepare_oracle(protocol_server *s, const json_t *object)
{
    inq_ask ask;
    INQ_TRY(inq_protocol_read_ask(object, &ask));
    ask = inq_ask_served_as(ask);
    if (s->open) {
        const inq_opener open = s->open;
        s->open = NULL;
        s->ask = ask;
        INQ_TRY(open(s->context, ask, &s->scope.known, &s->oracle));
    }
    if (!s->oracle)
        return inq_failure_raise(&s->failure);
    if (ask != s->ask)
        return INQ_FAIL(INQ_BAD_INPUT, "this server answers '%s' only", inq_ask_name(s->ask));
    return INQ_OK;
}

static inq_status add_request(protocol_server *s, json_t *object)
{
    if (s->size == LARGEST_ROUND)
        INQ_TRY(answer_round(s));
    if (!s->scope.open)
        INQ_TRY(prepare_oracle(s, object));
    server_request *r = &s->requests[s->size];
    INQ_TRY(inq_protocol_read_question(object, s->scope, &r->parsed));
    if (!s->scope.open)
        INQ_TRY(sort_items(s, object, &r->parsed));
    r->object = json_incref(object);
    s->questions[s->size] = r->parsed.question;
    s->answers[s->size++] = (inq_answer){.reply = INQ_OPEN};
    return INQ_OK;
}

static inq_status serve(protocol_server *s)
{
    for (;;) {
        size_t size;
        const char *line = inq_stream_next_line(&s->input, &size);
        if (line) {
            json_auto_t *object = NULL;
            inq_status status = inq_protocol_parse(line, size, &object);
            if (status == INQ_OK)
                status = add_request(s, object);
            if (status != INQ_OK)
                reply_with_error(s, object, status);
        } else if (s->size) {
            INQ_TRY(answer_round(s));
        } else if (s->input.descriptor >= 0) {
            INQ_TRY(await_input(s));
        } else {
            INQ_TRY(flush(s));
            return inq_failure_raise(&s->failure);
        }
    }
}

static void server_free(protocol_server *s)
{
    inq_oracle_free(s->oracle);
    for (size_t i = 0; i < LARGEST_ROUND; i++)
        inq_parsed_question_clear(&s->requests[i].parsed);
    INQ_FREE(s->input.bytes.at, s->output.bytes.at, s);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(protocol_server, server_free)

inq_status inq_serve(int input, int output, inq_opener open, void *context)
{
    g_autoptr(protocol_server) s = NULL;
    INQ_TRY(INQ_NEW(s, 1));
    s->input.descriptor = input;
    s->output.descriptor = output;
    s->open = open;
    s->context = context;
    return serve(s);
}

static inq_status await_handshake(protocol_server *s, json_t **object)
{
    const char *line;
    size_t size;
    while (!(line = inq_stream_next_line(&s->input, &size))) {
        if (s->input.descriptor < 0)
            return INQ_FAIL(INQ_BAD_INPUT, "serve needs a black box, as in 'inquest serve -- CMD'");
        INQ_TRY(await_input(s));
    }
    s->launched = true;
    return inq_protocol_parse(line, size, object);
}

inq_status inq_serve_process(int input, int output, const inq_process_options *options,
                             const inq_items *items)
{
    g_autoptr(inq_items) own = NULL;
    json_auto_t *object = NULL;
    INQ_AUTO const char **command = NULL;
    inq_process_options received = {0};
    g_autoptr(protocol_server) s = NULL; /* released first, since its oracle borrows the others */
    INQ_TRY(INQ_NEW(s, 1));
    s->input.descriptor = input;
    s->output.descriptor = output;

    INQ_TRY(inq_items_new_open(&own));
    if (options) {
        g_autoptr(inq_names) lines = NULL;
        INQ_TRY(inq_items_lines(items, &lines));
        for (uint32_t item = 0; item < inq_names_size(lines); item++)
            INQ_TRY(inq_items_add_line(own, inq_names_at(lines, item)));
    } else {
        INQ_TRY(await_handshake(s, &object));
        INQ_TRY(inq_handshake_read(object, &received, &command, own));
        inq_text_add(&s->output.bytes, INQ_HANDSHAKE_REPLY "\n");
        options = &received;
    }
    s->scope = inq_items_scope(own);
    INQ_TRY(inq_process_open(options, own, &s->oracle));
    return serve(s);
}
