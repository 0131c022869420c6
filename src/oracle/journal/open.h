/* Opening a journal's file, whatever its permissions and its file system. */
#pragma once

#include "oracle/journal/database.h"

/* Connects `journal->database` to `journal->path`, and begins a transaction that holds the lock. A
 * file that is not to be created may turn out `read_only`, and is then not locked. */
INQ_MUST_CHECK inq_status inq_journal_connect(inq_journal *journal, bool create);
