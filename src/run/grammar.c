#include "run/runner.h"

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

static inq_status learn(inq_runner *runner, const inq_grammar_options *options, const char *format,
                        inq_grammar **grammar, inq_grammar_evidence *evidence)
{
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
    while (inq_runner_is_due(runner))
        runner->status = learn(runner, options, format, grammar, evidence);
    if (*grammar)
        describe(&runner->account, evidence, options->teacher, runner->status == INQ_OK);
    return inq_runner_end(runner);
}
