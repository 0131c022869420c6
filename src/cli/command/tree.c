#include "cli/cli.h"
#include "cli/tree_input.h"

static const cli_option options[] = {
    {"exact", CLI_FLAG, NULL, "the distances are path lengths of a tree; same as --method exact"},
    {"method", CLI_CHOICE, "noisy|exact|longest-path", "how to learn the tree", "noisy"},
    {"model", CLI_CHOICE, "auto|p|jc|k2p|blosum",
     "the distance between aligned sequences; auto is jc for DNA and RNA, blosum for protein",
     "auto"},
    {"similarity", CLI_REAL, "MAX",
     "answers are similarities, and MAX is that of an item to itself", NULL, 1e-9, 1e15},
    {"add-to", CLI_TEXT, "TREE", "place only the items that this Newick tree lacks"},
    {"outgroup", CLI_LIST, "NAME", "root the tree between these items and the rest"},
    {"midpoint", CLI_FLAG, NULL, "root the tree in the middle of its longest path"},
    {"support", CLI_FLAG, NULL, "label each inner edge with its support, from 0 to 1"},
    {"from", CLI_CHOICE, "fasta|phylip|stockholm|csv|tsv", "the input's format, if not by content"},
    {"format", CLI_CHOICE, "newick|json", "the result's format"},
    {"html", CLI_TEXT, "FILE", "also draw the tree on a page"},
    {NULL},
};

static const cli_extension extensions[] = {{".json", "json"}, {NULL}};

typedef struct {
    const cli_call *call;
    const cli_tree_input *input;
    inq_tree_options options;
    inq_names *outgroup; /* perhaps empty */
} tree_job;

static inq_status root(const tree_job *job, inq_tree *tree, cli_outcome *outcome)
{
    if (cli_given(job->call, "midpoint"))
        return inq_tree_root_at_midpoint(tree);
    uint32_t strays = 0;
    if (inq_names_size(job->outgroup))
        CLI_TRY(inq_tree_root_on_outgroup(tree, job->outgroup, &strays));
    if (strays) {
        g_string_append(outcome->advice, "no edge parts the outgroup from the rest; the root is on "
                                         "the one that comes closest, with ");
        cli_count(outcome->advice, strays, "item");
        g_string_append(outcome->advice, " on the wrong side\n");
    }
    return INQ_OK;
}

/* Adds "; 3 pairs saturated" to the closing line, and the count to the report. */
static void count(cli_outcome *outcome, const char *key, uint64_t number, const char *noun,
                  const char *words)
{
    json_object_set_new(outcome->details, key, json_integer((json_int_t)number));
    if (number == 0)
        return;
    g_string_append(outcome->shown, "; ");
    cli_count(outcome->shown, (double)number, noun);
    g_string_append_printf(outcome->shown, " %s", words);
}

static void describe(const tree_job *job, bool finished, const inq_tree_summary *summary,
                     cli_outcome *outcome)
{
    const uint32_t size = inq_names_size(inq_items_names(job->input->items));
    const bool exact = job->options.method != INQ_TREE_NOISY;
    GString *shown = outcome->shown;
    outcome->verdict = !finished ? "unfinished" : exact ? "exact" : "estimated";
    g_string_append(shown, "a tree of ");
    cli_count(shown, size, "item");
    if (!exact)
        g_string_append(shown, ", estimated from noisy distances");
    else if (!finished)
        g_string_append_printf(shown, ", not yet checked against %s",
                               job->options.check_all ? "the whole matrix" : "all its spare pairs");
    else if (job->options.check_all)
        g_string_append(shown, " that fits the whole matrix");
    else if (summary->guessed)
        g_string_append(shown, " that fits every answer");
    else
        g_string_append_printf(
            shown, " that fits every answer, and every pair if the distances%s are exact",
            job->options.add_to ? " and the old tree" : "");
    if (summary->rounding > 0)
        g_string_append_printf(shown, ", allowing for rounding to %g", summary->rounding);
    if (exact && finished && !job->options.check_all)
        count(outcome, "checked", summary->checked, "spare pair", "checked");
    count(outcome, "saturated", summary->saturated, "pair", "saturated or NA");
    count(outcome, "unmeasurable", summary->unmeasurable, "pair",
          job->input->alignment ? "without a shared column" : "without an answer");
    count(outcome, "guessed", summary->guessed, "item", "placed only by guess");
    count(outcome, "unlinked_groups", summary->groups > 1 ? summary->groups : 0, "group",
          "with no measured distance between them, joined only by guess");
}

static void name_guesses(const inq_tree *tree, cli_outcome *outcome)
{
    const size_t MOST_NAMED = 5;
    json_t *names = json_array();
    for (uint32_t node = 0; node < inq_tree_size(tree); node++) {
        if (!inq_tree_is_guessed(tree, node))
            continue;
        const size_t named = json_array_size(names);
        if (named < MOST_NAMED)
            g_string_append_printf(outcome->advice, "%s%s",
                                   named ? ", " : "too few distances show the place of ",
                                   inq_tree_name(tree, node));
        json_array_append_new(names, json_string(inq_tree_name(tree, node)));
    }
    if (json_array_size(names))
        g_string_append(outcome->advice, json_array_size(names) > MOST_NAMED
                                             ? " and more, which --report lists\n"
                                             : "\n");
    json_object_set_new(outcome->details, "guessed_items", names);
}

static void describe_contradiction(const tree_job *job, const inq_tree_summary *summary,
                                   cli_outcome *outcome)
{
    const inq_names *names = inq_items_names(job->input->items);
    json_t *witness = json_array();
    for (uint32_t i = 0; i < summary->witness_size; i++)
        json_array_append_new(witness, json_string(inq_names_at(names, summary->witness[i])));
    json_object_set_new(outcome->details, "witness", witness);
    outcome->verdict = "no tree";
    if (job->options.method == INQ_TREE_NOISY)
        return;
    inq_message_set("%s. If the distances are only estimates%s, leave out %s", inq_message(),
                    summary->saturated + summary->unmeasurable ? ", or many are missing" : "",
                    cli_given(job->call, "method") ? "--method" : "--exact");
}

static inq_status learn(void *context, inq_oracle *oracle, const inq_plan *plan,
                        cli_outcome *outcome)
{
    const tree_job *job = context;
    const inq_names *names = inq_items_names(job->input->items);
    const double size = inq_names_size(names);
    outcome->brute_force = size * (size - 1) / 2;

    g_autoptr(inq_tree) tree = NULL;
    inq_tree_summary summary;
    const inq_status status = inq_tree_learn(oracle, names, &job->options, plan, &tree, &summary);
    if (status == INQ_CONTRADICTION)
        describe_contradiction(job, &summary, outcome);
    if (!tree)
        return status;

    CLI_TRY(root(job, tree, outcome));
    CLI_TRY(inq_tree_write(tree, cli_format(job->call, extensions), &outcome->result));
    if (outcome->wants_json)
        CLI_TRY(inq_tree_write(tree, "json", &outcome->json));
    describe(job, status == INQ_OK, &summary, outcome);
    name_guesses(tree, outcome);
    if (job->options.method == INQ_TREE_NOISY &&
        (double)inq_oracle_facts(oracle).questions > outcome->brute_force)
        g_string_append(outcome->shown, "; one question checked an item against itself");
    return status;
}

/* Checked before any question is asked, so that a slip of the pen costs nothing. */
static inq_status read_outgroup(const cli_call *call, const inq_names *items, inq_names *outgroup)
{
    for (const char *const *name = cli_list(call, "outgroup"); *name; name++) {
        uint32_t index;
        if (inq_names_find(items, *name) == INQ_NONE)
            return CLI_FAIL(INQ_BAD_INPUT,
                            "the outgroup '%s' is not in the input, whose names look like '%s'; "
                            "give --outgroup once for each name",
                            *name, inq_names_at(items, 0));
        CLI_TRY(inq_names_add(outgroup, *name, &index));
    }
    if (inq_names_size(outgroup) == inq_names_size(items))
        return CLI_FAIL(INQ_BAD_INPUT, "the outgroup holds every item; leave some out of it");
    return INQ_OK;
}

static inq_status run(cli_call *call)
{
    inq_tree_method method = (inq_tree_method)cli_choice(call, "method");
    if (cli_given(call, "exact") && method == INQ_TREE_NOISY) {
        if (cli_given(call, "method"))
            return CLI_FAIL(INQ_BAD_INPUT, "give --exact or --method noisy, not both");
        method = INQ_TREE_EXACT;
    }
    if (cli_given(call, "outgroup") && cli_given(call, "midpoint"))
        return CLI_FAIL(INQ_BAD_INPUT, "a tree has one root: give --outgroup or --midpoint");

    g_auto(cli_tree_input) input = {0};
    g_autoptr(inq_names) outgroup = NULL;
    CLI_TRY(cli_tree_input_read(call, &input));
    CLI_TRY(inq_names_new(&outgroup));
    CLI_TRY(read_outgroup(call, inq_items_names(input.items), outgroup));

    tree_job job = {call, &input, .outgroup = outgroup};
    job.options = (inq_tree_options){.method = method,
                                     .similarity = cli_real(call, "similarity"),
                                     .add_to = input.add_to,
                                     .support = cli_given(call, "support"),
                                     .check_all = input.matrix != NULL};
    g_autofree char *meaning =
        input.alignment ? g_strconcat("--model ", cli_text(call, "model"), NULL) : NULL;
    return cli_learn(call, &(cli_task){.ask = INQ_ASK_DISTANCE,
                                       .items = input.items,
                                       .builtin = g_steal_pointer(&input.oracle),
                                       .builtin_path = input.path,
                                       .meaning = meaning,
                                       .remembers = true,
                                       .learn = learn,
                                       .job = &job});
}

const cli_command cli_tree_command = {
    .name = "tree",
    .summary = "build a tree from a few of the distances between items",
    .usage = "ALIGNMENT\n"
             "MATRIX\n"
             "ITEMS BOX",
    .description =
        "Builds an evolutionary tree from O(n log n) of the distances between n items,\n"
        "and prints it as Newick. The distances come from an alignment (FASTA, PHYLIP\n"
        "or Stockholm; DNA, RNA or protein), from a matrix (PHYLIP, CSV or TSV), or\n"
        "from a black box that is given two items at a time. Files may be gzipped.\n"
        "\n"
        "Distances are taken as noisy estimates. With --exact they must be the path\n"
        "lengths of a tree, which takes far fewer questions; if they are not, the three\n"
        "or four items that show it are named. The tree is unrooted unless you give\n"
        "--outgroup or --midpoint.\n",
    .examples = "inquest tree genes.fasta -o genes.nwk\n"
                "inquest tree genomes.txt -j 8 --field 3 -- mash dist {1} {2}\n"
                "inquest tree all.fasta --add-to old.nwk --outgroup Xenopus\n"
                "inquest tree --exact --simulate known.nwk\n",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .run = run,
};
