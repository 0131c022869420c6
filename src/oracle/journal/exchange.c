/* A journal as text: for reading, and as JSON lines that another journal can take in. */
#include "io/format.h"
#include "io/quote.h"
#include "oracle/journal/row.h"
#include "oracle/journal/store.h"
#include "oracle/person/words.h"
#include "oracle/question.h"

#include <inttypes.h>
#include <string.h>

static const char *const settings[] = {"box", "seed", "round"};

typedef struct {
    inq_journal *journal;
    bool as_json;
    inq_parsed_question *parsed;
    inq_text *text;
} journal_listing;

static inq_status list_answer(void *self, sqlite3_stmt *row)
{
    journal_listing *l = self;
    inq_key key;
    INQ_AUTO_CLEAR(inq_answer_clear) inq_answer answer = {0};
    INQ_TRY(inq_row_read_question(l->journal, row, l->parsed));
    INQ_TRY(inq_row_read_answer(l->journal, row, &key, &answer));
    const inq_question *question = &l->parsed->question;
    const int64_t number = sqlite3_column_int64(row, INQ_COLUMN_NUMBER);
    if (l->as_json) {
        inq_text_format(l->text, "{\"id\":%" PRId64, number);
        inq_protocol_write_question(l->text, l->journal->names, question);
        inq_protocol_write_answer(l->text, l->journal->names, question->ask, &answer);
        inq_text_add_char(l->text, '}');
    } else {
        inq_text_format(l->text, "%" PRId64 "\t", number);
        inq_words_write(l->text, l->journal->names, question->ask, &answer);
        inq_text_add_char(l->text, '\t');
        inq_question_describe(question, l->journal->names, 12, l->text);
        if (question->attempt)
            inq_text_format(l->text, " (repeat %" PRIu32 ")", question->attempt);
    }
    inq_text_add_char(l->text, '\n');
    return l->text->status;
}

static inq_status list_settings(journal_listing *l)
{
    inq_text_add(l->text, l->as_json ? "{\"journal\":1" : "");
    for (size_t i = 0; i < INQ_COUNT_OF(settings); i++) {
        INQ_AUTO char *value = NULL;
        INQ_TRY(inq_journal_setting(l->journal, settings[i], &value));
        if (value && l->as_json) {
            inq_text_format(l->text, ",\"%s\":", settings[i]);
            inq_quote_json(l->text, value);
        } else if (value) {
            inq_text_format(l->text, "# %s: %s\n", settings[i], g_strdelimit(value, "\n", ' '));
        }
    }
    inq_text_add(l->text, l->as_json ? "}\n" : "# number\tanswer\tquestion\n");
    return INQ_OK;
}

inq_status inq_journal_write(inq_journal *journal, const char *format, char **text)
{
    static const struct {
        const char *name;
        bool as_json;
    } writers[] = {{"text", false}, {"jsonl", true}};
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "a journal is written as", &row));
    INQ_AUTO_CLEAR(inq_parsed_question_clear) inq_parsed_question parsed = {0};
    INQ_AUTO inq_text lines = {0};
    journal_listing l = {
        .journal = journal, .as_json = writers[row].as_json, .parsed = &parsed, .text = &lines};
    INQ_TRY(list_settings(&l));

    /* A check asks anew what the journal holds, and then only the latest answer counts. */
    INQ_TRY(inq_journal_query(journal,
                              "SELECT * FROM answers WHERE number IN"
                              " (SELECT max(number) FROM answers GROUP BY key) ORDER BY number",
                              list_answer, &l));
    return inq_text_finish(&lines, text);
}

static inq_status import_settings(inq_journal *journal, const json_t *object, bool trust)
{
    if (json_number_value(json_object_get(object, "journal")) != 1)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "\"journal\" is not 1: the export was altered, or needs a newer inquest");
    const char *box = json_string_value(json_object_get(object, "box"));
    if (box && !trust)
        INQ_TRY(inq_journal_claim(journal, box, false));
    for (size_t i = 0; i < INQ_COUNT_OF(settings); i++)
        if (json_is_string(json_object_get(object, settings[i])))
            INQ_TRY(inq_journal_execute(journal, "INSERT OR IGNORE INTO settings VALUES (%Q, %Q)",
                                        settings[i],
                                        json_string_value(json_object_get(object, settings[i]))));
    return INQ_OK;
}

static bool are_alike(const inq_answer *a, const inq_answer *b)
{
    for (uint32_t item = 0; item < INQ_MAX(a->size, b->size); item++) {
        const double ours = inq_answer_value_of(a, item), theirs = inq_answer_value_of(b, item);
        if (ours != theirs && !(isnan(ours) && isnan(theirs)))
            return false;
    }

    /* Two counterexamples to one grammar may differ, and both be right. */
    return a->reply == b->reply &&
           (a->reply == INQ_CANNOT_TELL ||
            (a->value == b->value && !a->counterexample == !b->counterexample));
}

static inq_status import_answer(inq_journal *journal, json_t *object, inq_parsed_question *parsed)
{
    inq_key key;
    INQ_AUTO_CLEAR(inq_answer_clear) inq_answer answer = {0};
    const inq_name_scope scope = {journal->names, journal->names};
    INQ_TRY(inq_protocol_read_question(object, scope, parsed));
    INQ_TRY(inq_key_make(&journal->keys, journal->names, &parsed->question, &key));
    INQ_TRY(inq_protocol_read_answer(object, scope, parsed->question.ask, &answer));
    const inq_answer *known = inq_journal_find(journal, key);
    if (!known)
        return inq_journal_add(journal, &parsed->question, key, &answer);
    if (!are_alike(known, &answer))
        return INQ_FAIL(INQ_BAD_INPUT, "the journal holds another answer to this question; have "
                                       "it forget that one, or drop this line");
    return INQ_OK;
}

static inq_status import_lines(inq_journal *journal, inq_source *source, bool trust)
{
    INQ_AUTO_CLEAR(inq_parsed_question_clear) inq_parsed_question parsed = {0};
    for (;;) {
        char *line;
        size_t size;
        INQ_TRY(inq_source_line(source, &line, &size));
        if (!line)
            return INQ_OK;
        if (strspn(line, " \t") == size)
            continue;
        json_auto_t *object = NULL;
        inq_status status = inq_protocol_parse(line, size, &object);
        if (status == INQ_OK)
            status = json_object_get(object, "journal") ? import_settings(journal, object, trust)
                                                        : import_answer(journal, object, &parsed);
        if (status == INQ_BAD_INPUT)
            inq_source_locate(source, inq_source_line_number(source), 0);
        INQ_TRY(status);
    }
}

inq_status inq_journal_import(inq_journal *journal, inq_source *source, bool trust, uint64_t *added)
{
    const uint64_t before = journal->size;
    *added = 0;
    inq_source_limit(source, 16384 * INQ_MIB, 256 * INQ_MIB);
    INQ_TRY(inq_journal_execute(journal, "BEGIN"));
    const inq_status status =
        inq_journal_end_transaction(journal, import_lines(journal, source, trust));
    if (status == INQ_OK)
        *added = journal->size - before;
    else
        INQ_TRY(inq_journal_load(journal)); /* forgets what was rolled back */
    return status;
}
