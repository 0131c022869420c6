#include "run/runner.h"

#include "grammar/corpus.h"
#include "grammar/json/json.h"
#include "grammar/strings/strings.h"
#include "grammar/xml/xml.h"
#include "oracle/oracle.h"

const char *const inq_grammar_method_names[] = {[INQ_LEARN_AUTO] = "auto",
                                                [INQ_LEARN_EAGER] = "eager",
                                                [INQ_LEARN_LAZY] = "lazy",
                                                [INQ_LEARN_TABLE] = "table",
                                                NULL};

static const struct {
    const char *noun;
    inq_ask ask;
    inq_status (*learn)(inq_oracle *oracle, const inq_grammar_options *options,
                        const inq_plan *plan, inq_grammar **grammar,
                        inq_grammar_evidence *evidence);
} learners[] = {
    [INQ_SYNTAX_GRAPHS] = {"graph", INQ_ASK_MEMBER, inq_grammar_learn},
    [INQ_SYNTAX_STRINGS] = {"string", INQ_ASK_DOCUMENT, inq_strings_learn},
    [INQ_SYNTAX_JSON] = {"document", INQ_ASK_DOCUMENT, inq_json_learn},
    [INQ_SYNTAX_XML] = {"document", INQ_ASK_MEMBER, inq_xml_learn},
};

inq_syntax inq_runner_grammar_syntax(const inq_grammar_options *options, const char *format)
{
    if (!format || !options->examples ||
        g_strcmp0(format, inq_corpus_format(options->examples)) != 0)
        return INQ_SYNTAX_GRAPHS;
    if (g_str_equal(format, "strings") || g_str_equal(format, "text"))
        return INQ_SYNTAX_STRINGS;
    if (g_str_equal(format, "xml") && !options->teacher && !options->alphabet &&
        !options->elements_only)
        return INQ_SYNTAX_XML;
    return g_str_equal(format, "json") ? INQ_SYNTAX_JSON : INQ_SYNTAX_GRAPHS;
}

static inq_status check_texts(const inq_grammar_options *options, inq_syntax syntax)
{
    const inq_corpus *examples = options->examples;
    if (options->teacher || options->alphabet)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "%s are learned from examples alone, without a teacher or an alphabet",
                        syntax == INQ_SYNTAX_JSON ? "JSON documents" : "strings");
    for (size_t i = 0; i < inq_corpus_size(examples); i++)
        if (!inq_corpus_text(examples, i))
            return INQ_FAIL(
                INQ_BAD_INPUT,
                "%s is a graph, but the first example is a text; give examples of one kind",
                inq_corpus_name(examples, i));
    return INQ_OK;
}

/* A word alone is a term too, but nothing can be built from such terms. */
static bool seem_to_be_strings(const inq_grammar_options *options)
{
    const inq_corpus *examples = options->examples;
    if (options->teacher || options->alphabet || !examples || !examples->is_guessed ||
        !g_str_equal(examples->format, "term"))
        return false;
    for (size_t i = 0; i < examples->entries.size; i++)
        if (examples->entries.at[i].term == INQ_NONE ||
            inq_term_operator(&examples->algebra, examples->entries.at[i].term).arity > 0 ||
            inq_term_edges(&examples->algebra, examples->entries.at[i].term) > 1)
            return false;
    return examples->entries.size > 0;
}

/* Refuses now what would otherwise pass for a rejection by the black box. */
static inq_status check_graphs(const inq_grammar_options *options, const char *format)
{
    const inq_corpus *examples = options->examples;
    if (seem_to_be_strings(options))
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "from",
                               "the examples look like plain strings, and not like graphs; give "
                               "their format as strings, or else as term");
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
    const inq_syntax syntax = inq_runner_grammar_syntax(options, format);
    if (format && syntax == INQ_SYNTAX_GRAPHS) {
        /* Two graphs may read alike in the format, and their text is then asked only once. */
        INQ_TRY(inq_oracle_add_cache(&runner->oracle));
        INQ_TRY(inq_grammar_translate(runner->oracle, format, options->examples, &translator));
    }
    const inq_status status = learners[syntax].learn(translator ? translator : runner->oracle,
                                                     options, &runner->plan, grammar, evidence);
    inq_oracle_free(translator);
    return status;
}

static void describe(inq_account *account, const inq_grammar_evidence *evidence, const char *noun,
                     bool teacher, bool finished)
{
    if (finished)
        account->outcome.verdict = teacher ? "exact" : "tested";
    inq_account_show(
        account, "%s %s and %s", finished && teacher ? "the minimal grammar, with" : "a grammar of",
        INQ_COUNTED(evidence->states, "nonterminal"), INQ_COUNTED(evidence->rules, "rule"));
    if (!finished)
        inq_account_show(account, " so far, which may be wrong on any %s", noun);
    else if (teacher)
        inq_account_show(account, ", as the teacher confirms");
    else if (evidence->doubts)
        inq_account_show(account, ", which is known to be inexact");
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
            INQ_COUNTED(evidence->undecided, noun));
    if (evidence->caveat) {
        inq_account_add(account, "caveat", json_string(evidence->caveat));
        g_string_append_printf(account->advice, "%s\n", evidence->caveat);
    }
}

static inq_status add_doubts(inq_account *account, const inq_grammar *grammar)
{
    INQ_AUTO char *doubts = NULL;
    INQ_TRY(inq_grammar_doubts(grammar, &doubts));
    g_string_prepend(account->advice, doubts);
    if (!*doubts)
        return INQ_OK;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(doubts), "\n", -1);
    json_t *list = json_array();
    for (char **line = lines; *line; line++)
        json_array_append_new(list, json_string(*line));
    inq_account_add(account, "doubts", list);
    return INQ_OK;
}

inq_status inq_runner_grammar(inq_runner *runner, const inq_grammar_options *options,
                              const char *format, inq_grammar **grammar,
                              inq_grammar_evidence *evidence)
{
    format = g_strcmp0(format, "term") == 0 ? NULL : format;
    *grammar = NULL;
    *evidence = (inq_grammar_evidence){0};
    const inq_syntax syntax = inq_runner_grammar_syntax(options, format);
    const char *noun = learners[syntax].noun;
    INQ_TRY(syntax == INQ_SYNTAX_GRAPHS ? check_graphs(options, format)
                                        : check_texts(options, syntax));
    INQ_TRY(inq_runner_begin(runner, learners[syntax].ask, false));
    answer_record record = {0};
    while (inq_runner_is_due(runner))
        runner->status = learn(runner, options, format, &record, grammar, evidence);
    g_autofree char *sign =
        !record.gave[1]
            ? g_strdup_printf("rejected every %s, as it might if it needs examples to start from",
                              noun)
        : !record.gave[0]
            ? g_strdup_printf("accepted every %s, as it might if the file's suffix is wrong", noun)
            : NULL;
    if (sign && !options->teacher && inq_runner_suspect(runner, sign))
        g_clear_pointer(grammar, inq_grammar_free);
    if (*grammar)
        describe(&runner->account, evidence, noun, options->teacher, runner->status == INQ_OK);
    if (*grammar && runner->status == INQ_OK)
        runner->status = add_doubts(&runner->account, *grammar);
    return inq_runner_end(runner);
}
