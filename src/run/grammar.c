#include "run/runner.h"

#include "oracle/oracle.h"

const char *const inq_grammar_method_names[] = {[INQ_LEARN_AUTO] = "auto",
                                                [INQ_LEARN_EAGER] = "eager",
                                                [INQ_LEARN_LAZY] = "lazy",
                                                [INQ_LEARN_TABLE] = "table",
                                                NULL};

/* Refuses now what would otherwise pass for a rejection by the black box. */
static inq_status check_examples(const inq_corpus *examples, const char *format)
{
    for (size_t i = 0; format && examples && i < inq_corpus_size(examples); i++) {
        INQ_AUTO char *text = NULL;
        const inq_status status = inq_grammar_translate_example(examples, i, format, &text);
        if (status != INQ_OK)
            return INQ_FAIL(status, "%s: %s", inq_corpus_name(examples, i), inq_message());
    }
    return INQ_OK;
}

/* Notes which answers the black box gave. The evidence cannot tell, since a graph that the format
 * cannot hold is rejected without a question. */
typedef struct {
    inq_oracle *box;
    bool gave[2];
} answer_record;

static inq_status note_answer(void *self, const inq_round *round, size_t index)
{
    const inq_answer *answer = &round->answers[index];
    ((answer_record *)self)->gave[answer->value != 0] |= answer->reply == INQ_ANSWERED;
    return INQ_OK;
}

static inq_status note_answers(void *self, const inq_round *round)
{
    inq_round followed = *round;
    followed.listeners = &(inq_listener){note_answer, .self = self, .next = round->listeners};
    return inq_oracle_forward(((answer_record *)self)->box, &followed);
}

static inq_status learn(inq_runner *runner, const inq_grammar_options *options, const char *format,
                        answer_record *record, inq_grammar **grammar,
                        inq_grammar_evidence *evidence)
{
    static const inq_oracle_type recording = {.answer = note_answers};
    *record = (answer_record){runner->oracle};
    INQ_TRY(inq_oracle_wrap(&runner->oracle, &recording, record));
    inq_oracle *translator = NULL;
    if (format) {
        /* Two graphs may read alike in the format, and their text is then asked only once. */
        INQ_TRY(inq_oracle_add_cache(&runner->oracle));
        INQ_TRY(inq_grammar_translate(runner->oracle, format, options->examples, &translator));
    }
    const inq_status status = inq_grammar_learn(translator ? translator : runner->oracle, options,
                                                &runner->plan, grammar, evidence);
    inq_oracle_free(translator);
    return status;
}

static void describe(inq_account *account, const inq_grammar_evidence *evidence, bool teacher,
                     bool finished)
{
    if (finished)
        account->outcome.verdict = teacher ? "exact" : "tested";
    inq_account_show(
        account, "%s %s and %s", finished && teacher ? "the minimal grammar, with" : "a grammar of",
        INQ_COUNTED(evidence->states, "nonterminal"), INQ_COUNTED(evidence->rules, "rule"));
    if (!finished)
        inq_account_show(account, " so far, which may be wrong on any graph");
    else if (teacher)
        inq_account_show(account, ", as the teacher confirms");
    else
        inq_account_show(account, " that fits every answer%s: tested, not proved",
                         inq_account_exception(account));
    inq_account_add_count(account, "states", evidence->states);
    inq_account_add_count(account, "rules", evidence->rules);
    inq_account_add_count(account, "accepted", evidence->accepted);
    inq_account_add_count(account, "rejected", evidence->rejected);
    inq_account_add_count(account, "undecided", evidence->undecided);
    if (evidence->undecided)
        g_string_append_printf(
            account->advice, "The black box could not tell about %s. That counts as a rejection.\n",
            INQ_COUNTED(evidence->undecided, "graph"));
}

inq_status inq_runner_grammar(inq_runner *runner, const inq_grammar_options *options,
                              const char *format, inq_grammar **grammar,
                              inq_grammar_evidence *evidence)
{
    format = g_strcmp0(format, "term") == 0 ? NULL : format;
    *grammar = NULL;
    *evidence = (inq_grammar_evidence){0};
    INQ_TRY(check_examples(options->examples, format));
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_MEMBER, false));
    answer_record record = {0};
    while (inq_runner_is_due(runner))
        runner->status = learn(runner, options, format, &record, grammar, evidence);
    const char *sign =
        !record.gave[1]   ? "rejected every graph, as it might if it needs examples to start from"
        : !record.gave[0] ? "accepted every graph, as it might if the file's suffix is wrong"
                          : NULL;
    if (sign && !options->teacher && inq_runner_suspect(runner, sign))
        g_clear_pointer(grammar, inq_grammar_free);
    if (*grammar)
        describe(&runner->account, evidence, options->teacher, runner->status == INQ_OK);
    return inq_runner_end(runner);
}
