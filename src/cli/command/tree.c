#include "cli/run.h"
#include "cli/tree_input.h"

static const cli_option options[] = {
    CLI_FLAG("exact", "the distances are path lengths of a tree; same as --method exact"),
    CLI_CHOICE("method", inq_tree_method_names, "how to learn the tree", .fallback = "noisy"),
    CLI_CHOICE(
        "model", inq_model_names,
        "the distance between aligned sequences; auto is jc for DNA and RNA, blosum for protein",
        .fallback = "auto"),
    CLI_REAL("similarity", "MAX", "answers are similarities, and MAX is that of an item to itself",
             .least = 1e-9, .most = 1e15),
    CLI_TEXT("add-to", "TREE", "place only the items that this Newick tree lacks"),
    CLI_TEXT("outgroup", "NAME", "root the tree between these items and the rest"),
    CLI_FLAG("midpoint", "root the tree in the middle of its longest path"),
    CLI_FLAG("support", "label each inner edge with its support, from 0 to 1"),
    CLI_CHOICE("from", CLI_WORDS("fasta", "phylip", "stockholm", "csv", "tsv"),
               "the input's format, if not by content"),
    CLI_CHOICE("format", CLI_WORDS("newick", "json"), "the result's format"),
    CLI_TEXT("html", "FILE", "also draw the tree on a page"),
    {NULL},
};

static inq_status learn(cli_call *call)
{
    inq_tree_method method = (inq_tree_method)cli_choice(call, "method");
    if (cli_given(call, "exact") && method == INQ_TREE_NOISY) {
        if (cli_given(call, "method"))
            return CLI_FAIL(INQ_BAD_INPUT, "give --exact or --method noisy, not both");
        method = INQ_TREE_EXACT;
    }

    g_auto(cli_tree_input) input = {0};
    g_autoptr(inq_names) outgroup = NULL;
    CLI_TRY(cli_tree_input_read(call, &input));
    CLI_TRY(inq_names_new(&outgroup));
    uint32_t index;
    for (const char *const *name = cli_list(call, "outgroup"); *name; name++)
        CLI_TRY(inq_names_add(outgroup, *name, &index));

    const inq_rooting rooting = {.outgroup = outgroup, .midpoint = cli_given(call, "midpoint")};
    const inq_tree_options settings = {.method = method,
                                       .similarity = cli_real(call, "similarity"),
                                       .add_to = input.add_to,
                                       .support = cli_given(call, "support"),
                                       .check_all = input.matrix != NULL};
    g_autofree char *meaning =
        input.alignment ? g_strconcat("--model ", cli_text(call, "model"), NULL) : NULL;
    const cli_box box = {.ask = INQ_ASK_DISTANCE,
                         .items = input.items,
                         .builtin = g_steal_pointer(&input.oracle),
                         .builtin_path = input.path,
                         .meaning = meaning};
    g_auto(cli_run) run = {0};
    g_autoptr(inq_tree) tree = NULL;
    inq_tree_summary summary;
    CLI_TRY(cli_run_begin(&run, call, &box));
    cli_run_check(&run, inq_runner_tree(run.runner, &settings, &rooting, &tree, &summary));
    if (tree)
        CLI_RUN_WRITE(&run, inq_tree_write, tree);
    if (summary.unmeasurable && input.alignment)
        g_string_append(run.advice, "sequences without a shared column have no distance\n");
    return cli_run_end(&run);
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
    .run = learn,
};
