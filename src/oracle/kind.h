/* The kinds of question. All that differs between them stands in one table, in kind.c. */
#pragma once

#include <inquest/oracle.h>

#include <math.h>

typedef struct inq_kind {
    const char *name;

    inq_payload payload;
    const char *member; /* holds the payload in the worker protocol, and heads it in a sheet */
    bool is_file;       /* the text is a file's exact contents, of which a journal keeps a digest */
    bool is_exact;      /* the text's white space counts, so it gets no line end of its own */

    /* Set if a worker gets it under the name of another kind, and knows it by its `member`. */
    const struct inq_kind *sent_as;

    /* Set if the black boxes of another kind answer this one too, in the same run. */
    const struct inq_kind *served_with;

    inq_answer_type answer;
    double least, most; /* of a valid value; INFINITY is "too far to measure" */
    bool whole;
    bool levels;         /* values are a wire's levels, so true and false may stand for 1 and 0 */
    bool failure_is_yes; /* of a command that answers yes or no by its exit status */

    const char *expected; /* a valid value, in a message about a program's answer */
    const char *heading;  /* what a person's answer is called */
    const char *hint;     /* what a person may write */
} inq_kind;

/* By inq_ask. */
extern const inq_kind inq_kinds[];

static inline bool inq_kind_allows(const inq_kind *kind, double value)
{
    return value >= kind->least && value <= kind->most && (!kind->whole || value == floor(value));
}

static inline bool inq_ask_is_yes_or_no(inq_ask ask)
{
    return inq_kinds[ask].answer == INQ_ANSWER_YES_OR_NO;
}

/* The answer that a pass or a failure stands for. */
static inline inq_answer inq_answer_of_outcome(inq_ask ask, bool failed)
{
    return (inq_answer){.reply = INQ_ANSWERED, .value = failed == inq_kinds[ask].failure_is_yes};
}

/* The kind that a black box is opened for, if it is to answer `ask`. */
inq_ask inq_ask_served_as(inq_ask ask);

/* INQ_BAD_INPUT, with a list of the kinds, if `name` is null or that of no kind. */
INQ_MUST_CHECK inq_status inq_ask_parse(const char *name, inq_ask *ask);
