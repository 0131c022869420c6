/* A black box that is a person at a terminal. */
#include <inquest/box.h>

#include "oracle/oracle.h"
#include "oracle/person/side_by_side.h"
#include "oracle/person/words.h"
#include "oracle/question.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef struct {
    int input, output;
    const inq_items *items;
    const inq_names *names;
    const char *heading;
} terminal_box;

static int screen_width(const terminal_box *t)
{
    struct winsize size = {0};
    return ioctl(t->output, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

static void add_experiment(const terminal_box *t, const inq_question *question, inq_text *text)
{
    const bool fixes = inq_ask_payload(question->ask) == INQ_PAYLOAD_ASSIGNMENT;
    if (question->text) {
        inq_text_add_char(text, '\n');
        inq_question_show_text(question, text);
        inq_text_add_char(text, '\n');
        return;
    }
    inq_text_format(text, "\n%s %zu %s%s%c\n", fixes ? "Fix" : "Take", question->size,
                    fixes ? "wire" : "item", inq_plural(question->size),
                    question->size ? ':' : '.');
    for (size_t i = 0; i < question->size; i++) {
        inq_text_format(text, "  %s", inq_names_at(t->names, question->items[i]));
        if (fixes)
            inq_text_format(text, " = %" PRIu32, question->values[i]);
        inq_text_add_char(text, '\n');
    }
}

static inq_status show(const terminal_box *t, const inq_question *question)
{
    INQ_AUTO inq_text text = {0};
    if (question->ask == INQ_ASK_SAME)
        inq_side_by_side(&text, t->items, question->items, screen_width(t));
    else
        add_experiment(t, question, &text);
    if (question->attempt)
        inq_text_add(&text, "This is a check: please try it afresh, even if it came before.\n");
    INQ_TRY(text.status);
    dprintf(t->output, "%s", text.at);
    return INQ_OK;
}

/* Byte by byte, so that what is typed ahead is still there when the learner starts again. */
static inq_status read_line(const terminal_box *t, const inq_round *round, inq_text *line)
{
    for (char byte = 0; byte != '\n';) {
        INQ_TRY(line->status);
        INQ_TRY(inq_round_pause(round));
        if (poll(&(struct pollfd){t->input, POLLIN}, 1, 200) <= 0)
            continue;
        const ssize_t size = read(t->input, &byte, 1);
        if (size > 0)
            inq_text_add_char(line, byte);
        else if (size < 0 && errno == EINTR)
            continue;
        else if (line->size)
            break;
        else
            return INQ_FAIL(INQ_AWAITING, "the input ended before the last answer");
    }
    return line->status;
}

static inq_status ask_person(const terminal_box *t, const inq_round *round, inq_ask ask,
                             inq_answer *answer)
{
    const inq_kind *kind = &inq_kinds[ask];
    const char *heading = t->heading && !kind->served_with ? t->heading : kind->heading;
    for (;;) {
        dprintf(t->output, "%s? [%s; ? cannot tell, u undo, q quit] ", heading, kind->hint);
        INQ_AUTO inq_text line = {0};
        const inq_status heard = read_line(t, round, &line);
        if (heard != INQ_OK) {
            dprintf(t->output, "\n"); /* ends the prompt's line */
            return heard;
        }
        const char *words = g_strstrip(line.at);
        if (g_ascii_strcasecmp(words, "u") == 0 || g_ascii_strcasecmp(words, "undo") == 0)
            return INQ_FAIL(INQ_TAKEN_BACK, "the last answer was taken back");
        if (g_ascii_strcasecmp(words, "q") == 0 || g_ascii_strcasecmp(words, "quit") == 0)
            return INQ_FAIL(INQ_AWAITING, "stopped before the last answer");
        if (!*words)
            continue;
        const inq_status status = inq_words_read(words, t->names, ask, answer);
        if (status != INQ_BAD_INPUT)
            return status;
        dprintf(t->output, "%s\n", inq_message());
    }
}

static inq_status terminal_answer(void *self, const inq_round *round)
{
    for (size_t i = 0; inq_round_seek_open(round, &i); i++) {
        inq_answer answer;
        INQ_TRY(show(self, &round->questions[i]));
        INQ_TRY(ask_person(self, round, round->questions[i].ask, &answer));
        INQ_TRY(inq_round_deliver(round, i, answer));
    }
    return INQ_OK;
}

inq_status inq_oracle_from_terminal(int input, int output, const inq_items *items,
                                    const char *heading, inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = terminal_answer, .free = inq_free};
    *oracle = NULL;
    terminal_box *t;
    INQ_TRY(INQ_NEW(t, 1));
    *t = (terminal_box){.input = input,
                        .output = output,
                        .items = items,
                        .names = inq_items_names(items),
                        .heading = heading};
    return inq_oracle_new(&type, t, oracle);
}
