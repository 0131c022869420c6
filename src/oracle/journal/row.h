/* One answer as a row of the table `answers`. */
#pragma once

#include "oracle/journal/database.h"
#include "oracle/protocol.h"

/* In the order of `SELECT *`. */
enum {
    INQ_COLUMN_NUMBER,
    INQ_COLUMN_KEY,
    INQ_COLUMN_ASK,
    INQ_COLUMN_ATTEMPT,
    INQ_COLUMN_SIZE,
    INQ_COLUMN_QUESTION,
    INQ_COLUMN_ANSWER,
    INQ_COLUMN_CHECKSUM,
};

/* Sets the parameters of the journal's statement `insert`. */
INQ_MUST_CHECK inq_status inq_row_bind(inq_journal *journal, const inq_question *question,
                                       inq_key key, const inq_answer *answer);

/* The caller releases the answer, unless this fails. */
INQ_MUST_CHECK inq_status inq_row_read_answer(const inq_journal *journal, sqlite3_stmt *row,
                                              inq_key *key, inq_answer *answer);

/* The question borrows its text from the row. */
INQ_MUST_CHECK inq_status inq_row_read_question(inq_journal *journal, sqlite3_stmt *row,
                                                inq_parsed_question *parsed);
