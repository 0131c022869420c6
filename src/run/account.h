/* The account of a run: its cost and what it has shown, in words and as JSON. */
#pragma once

#include "base/status.h"

#include <inquest/runner.h>

#include <glib.h>
#include <jansson.h>

typedef struct {
    inq_outcome outcome;
    GString *shown, *advice, *summary; /* lists in these are cut short, so they stay small */
    json_t *details;                   /* the report's members that only this learner has */
    char *report;
    double brute_force_digits; /* where the number itself is too large to hold */
    bool rates_split;          /* `shown` ends with the rates of error for each kind of question */
    bool incomplete;           /* memory ran out for a detail */
} inq_account;

void inq_account_init(inq_account *account);
void inq_account_clear(inq_account *account);

/* Adds to what has been shown. */
G_GNUC_PRINTF(2, 3) void inq_account_show(inq_account *account, const char *format, ...);

/* Adds a detail, and takes `value` over. */
void inq_account_add(inq_account *account, const char *key, json_t *value);
void inq_account_add_count(inq_account *account, const char *key, uint64_t count);

/* Advises with `words` and the first few of these names, if there are any. */
void inq_account_advise_of(inq_account *account, const char *words, const json_t *names);

/* Follows "fits every answer", which no result can claim if some were outvoted. */
static inline const char *inq_account_exception(const inq_account *account)
{
    return account->outcome.errors.wrong ? " but the wrong ones" : "";
}

/* Writes the outcome's strings, for a learner that ended with `status`. */
INQ_MUST_CHECK inq_status inq_account_write(inq_account *account, inq_status status, bool reliable);
