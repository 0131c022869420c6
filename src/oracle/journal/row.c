#include "oracle/journal/row.h"

#include <string.h>
#include <xxhash.h>
#include <zlib.h>

enum {
    LARGEST_PLAIN = 64, /* items; the numbers of a larger question are deflated */
    BYTES_AN_ITEM = 10  /* at most, with its value */
};

/* For the column `seal`, since SQLite notices damage to its own structure only. `text` is the
 * answer if it is stored as one, or else null. */
static sqlite3_int64 checksum_of(inq_key key, const inq_answer *answer, const char *text)
{
    const double value =
        answer->reply == INQ_ANSWERED && !text ? answer->value + 0.0 : 0; /* no -0 */
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t words[] = {key.low, key.high, GUINT64_TO_LE(bits)};
    const uint64_t hash = XXH3_64bits_withSeed(words, sizeof words, answer->reply);
    return (uint32_t)(text ? XXH3_64bits_withSeed(text, strlen(text), hash) : hash);
}

static void put_varint(inq_bytes *bytes, uint32_t number)
{
    for (; number >= 0x80; number >>= 7)
        bytes->at[bytes->size++] = (uint8_t)(number | 0x80);
    bytes->at[bytes->size++] = (uint8_t)number;
}

static bool get_varint(const uint8_t **at, const uint8_t *end, uint32_t *number)
{
    *number = 0;
    for (unsigned shift = 0; *at < end && shift < 32; shift += 7) {
        const uint8_t byte = *(*at)++;
        *number |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

/* Each item as its step from the one before, modulo 2^32, followed by its value if it has one. */
static inq_status pack(inq_journal *journal, const inq_question *question, const inq_bytes **blob)
{
    inq_bytes *packed = &journal->packed, *deflated = &journal->deflated;
    INQ_TRY(INQ_RESERVE(*packed, BYTES_AN_ITEM * question->size + 1));
    packed->size = 0;
    for (size_t i = 0; i < question->size; i++) {
        put_varint(packed, question->items[i] - (i ? question->items[i - 1] : 0));
        if (question->values)
            put_varint(packed, question->values[i]);
    }
    *blob = packed;
    if (question->size <= LARGEST_PLAIN)
        return INQ_OK;

    uLongf size = compressBound(packed->size);
    INQ_TRY(INQ_RESERVE(*deflated, size));
    if (compress2(deflated->at, &size, packed->at, packed->size, Z_BEST_SPEED) != Z_OK)
        return INQ_FAIL(INQ_NO_MEMORY, "out of memory, writing %s", journal->path);
    deflated->size = size;
    *blob = deflated;
    return INQ_OK;
}

/* Values are stored as a text of numbers, each followed by a space, with "nan" for one not read. */
static inq_status bind_answer(inq_journal *journal, inq_key key, const inq_answer *answer)
{
    sqlite3_stmt *row = journal->insert;
    inq_text_reset(&journal->values);
    for (uint32_t item = 0; item < answer->size; item++) {
        inq_text_add_number(&journal->values, answer->values[item], 17);
        inq_text_add_char(&journal->values, ' ');
    }
    INQ_TRY(journal->values.status);
    const char *text = answer->values ? inq_text_string(&journal->values) : answer->counterexample;
    sqlite3_bind_int64(row, INQ_COLUMN_CHECKSUM, checksum_of(key, answer, text));

    int code;
    if (answer->reply == INQ_CANNOT_TELL)
        code = sqlite3_bind_null(row, INQ_COLUMN_ANSWER);
    else if (text)
        code = sqlite3_bind_text(row, INQ_COLUMN_ANSWER, text, -1, SQLITE_STATIC);
    else
        code = sqlite3_bind_double(row, INQ_COLUMN_ANSWER, answer->value);
    return inq_journal_check(journal, code);
}

inq_status inq_row_bind(inq_journal *journal, const inq_question *question, inq_key key,
                        const inq_answer *answer)
{
    sqlite3_stmt *row = journal->insert; /* its parameters are numbered as the columns are */
    INQ_TRY(inq_journal_check(
        journal, sqlite3_bind_blob(row, INQ_COLUMN_KEY, &key, sizeof key, SQLITE_TRANSIENT)));
    sqlite3_bind_text(row, INQ_COLUMN_ASK, inq_ask_name(question->ask), -1, SQLITE_STATIC);
    sqlite3_bind_int64(row, INQ_COLUMN_ATTEMPT, question->attempt);
    sqlite3_bind_int64(row, INQ_COLUMN_SIZE, (sqlite3_int64)question->size);

    int code;
    if (question->text) {
        code = sqlite3_bind_text(row, INQ_COLUMN_QUESTION, question->text, -1, SQLITE_STATIC);
    } else {
        const inq_bytes *blob;
        INQ_TRY(pack(journal, question, &blob));
        code = sqlite3_bind_blob64(row, INQ_COLUMN_QUESTION, blob->at, blob->size, SQLITE_STATIC);
    }
    INQ_TRY(inq_journal_check(journal, code));
    return bind_answer(journal, key, answer);
}

static bool read_ask(sqlite3_stmt *row, inq_ask *ask)
{
    return inq_ask_parse((const char *)sqlite3_column_text(row, INQ_COLUMN_ASK), ask) == INQ_OK;
}

static inq_status read_values(const inq_journal *journal, const char *text, inq_answer *answer)
{
    size_t size = 0;
    for (const char *at = text; *at; at++)
        size += *at == ' ';
    if (size > inq_names_size(journal->names))
        return inq_journal_damaged(journal, "an answer has more values than there are items");
    INQ_TRY(inq_answer_new_values(answer, (uint32_t)size));
    for (size_t item = 0; item < size; item++, text = strchr(text, ' ') + 1)
        answer->values[item] = g_ascii_strtod(text, NULL);
    return INQ_OK;
}

inq_status inq_row_read_answer(const inq_journal *journal, sqlite3_stmt *row, inq_key *key,
                               inq_answer *answer)
{
    const void *bytes = sqlite3_column_blob(row, INQ_COLUMN_KEY);
    if (!bytes || sqlite3_column_bytes(row, INQ_COLUMN_KEY) != sizeof *key)
        return inq_journal_damaged(journal, "an answer has lost its key");
    memcpy(key, bytes, sizeof *key);

    const int type = sqlite3_column_type(row, INQ_COLUMN_ANSWER);
    *answer = (inq_answer){.reply = type == SQLITE_NULL ? INQ_CANNOT_TELL : INQ_ANSWERED};
    const char *text = NULL;
    if (type == SQLITE_TEXT)
        text = (const char *)sqlite3_column_text(row, INQ_COLUMN_ANSWER);
    else
        answer->value = sqlite3_column_double(row, INQ_COLUMN_ANSWER);
    if (checksum_of(*key, answer, text) != sqlite3_column_int64(row, INQ_COLUMN_CHECKSUM))
        return inq_journal_damaged(journal, "an answer has changed since it was written");
    if (!text)
        return INQ_OK;
    inq_ask ask;
    if (read_ask(row, &ask) && inq_ask_answer_type(ask) == INQ_ANSWER_VALUES)
        return read_values(journal, text, answer);
    return inq_string_copy(text, &answer->counterexample);
}

static inq_status unpack(inq_journal *journal, sqlite3_stmt *row, inq_parsed_question *parsed)
{
    const size_t count = (size_t)sqlite3_column_int64(row, INQ_COLUMN_SIZE);
    const uint8_t *at = sqlite3_column_blob(row, INQ_COLUMN_QUESTION);
    uLongf size = (uLongf)sqlite3_column_bytes(row, INQ_COLUMN_QUESTION);
    const uint32_t names = inq_names_size(journal->names);
    if (count > (size_t)names + 1 || (count && !at))
        return inq_journal_damaged(journal, "a question has the wrong size");
    if (count > LARGEST_PLAIN) {
        const uLong deflated_size = size;
        INQ_TRY(INQ_RESERVE(journal->packed, size = BYTES_AN_ITEM * count));
        if (uncompress(journal->packed.at, &size, at, deflated_size) != Z_OK)
            return inq_journal_damaged(journal, "a question cannot be inflated");
        at = journal->packed.at;
    }

    const bool has_values = inq_ask_payload(parsed->question.ask) == INQ_PAYLOAD_ASSIGNMENT;
    INQ_TRY(INQ_RESERVE(parsed->items, count + 1));
    INQ_TRY(INQ_RESERVE(parsed->values, count + 1));
    const uint8_t *end = count ? at + size : at;
    for (uint32_t i = 0, item = 0, step; i < count; i++) {
        const bool whole = get_varint(&at, end, &step) &&
                           (!has_values || get_varint(&at, end, &parsed->values.at[i]));
        item += step;
        if (!whole || item >= names)
            return inq_journal_damaged(journal, "a question names an unknown item");
        parsed->items.at[i] = item;
    }
    parsed->question.size = count;
    parsed->question.items = parsed->items.at;
    parsed->question.values = has_values ? parsed->values.at : NULL;
    return INQ_OK;
}

inq_status inq_row_read_question(inq_journal *journal, sqlite3_stmt *row,
                                 inq_parsed_question *parsed)
{
    inq_question *question = &parsed->question;
    *question = (inq_question){.attempt = (uint32_t)sqlite3_column_int64(row, INQ_COLUMN_ATTEMPT)};
    if (!read_ask(row, &question->ask))
        return inq_journal_damaged(journal, "a question is of no known kind");
    if (sqlite3_column_type(row, INQ_COLUMN_QUESTION) != SQLITE_TEXT)
        return unpack(journal, row, parsed);
    question->text = (const char *)sqlite3_column_text(row, INQ_COLUMN_QUESTION);
    return INQ_OK;
}
