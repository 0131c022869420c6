#include "cli/run.h"

#include <string.h>

static const cli_option options[] = {
    CLI_FLAG("exact", "the distances are path lengths of a tree; same as --method exact"),
    CLI_CHOICE("method", inq_tree_method_names, "how to learn the tree", .fallback = "noisy"),
    CLI_CHOICE(
        "model", inq_model_names,
        "the distance between aligned sequences; auto is jc for DNA and RNA, blosum for protein",
        .fallback = "auto"),
    CLI_REAL("similarity", "MAX", "answers are similarities, and MAX is that of an item to itself",
             .least = 1e-9, .most = 1e15),
    CLI_FLAG("distances", "answers are distances, even if they look like similarities"),
    CLI_UPDATED("add-to", "TREE", "place only the items that this Newick tree lacks"),
    CLI_TEXT("outgroup", "NAME", "root the tree between these items and the rest", .repeats = true),
    CLI_FLAG("midpoint", "root the tree in the middle of its longest path"),
    CLI_FLAG("support", "label each inner edge with its support, from 0 to 1"),
    CLI_FLAG("collapse", "leave out inner edges of length 0, which keep the tree binary"),
    CLI_CHOICE("from", inq_input_formats, "the input's format, if not by content"),
    CLI_CHOICE("format", CLI_WORDS("newick", "json"), "the result's format"),
    CLI_OUTPUT("html", "FILE", "also draw the tree on a page"),
    {NULL},
};

/* All zeros is empty. Only `items` is always set. */
typedef struct {
    inq_items *items;
    inq_input *files; /* if they answer */
    inq_tree *add_to;
    inq_oracle *oracle; /* if a file answers */
} tree_input;

static void clear_input(tree_input *input)
{
    inq_oracle_free(input->oracle);
    inq_tree_free(input->add_to);
    inq_input_free(input->files);
    inq_items_free(input->items);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tree_input, clear_input)

/* Reads a tree whose leaves can serve as items. */
static inq_status read_tree(const cli_call *call, const char *path, inq_tree **tree,
                            inq_names **leaves)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, path, &source));
    CLI_TRY(inq_tree_read(source, NULL, tree));
    if (inq_tree_followers(*tree)) {
        CLI_TRY(cli_check_update(call, path, "all its trees but the first"));
        cli_say("%s holds %u trees; using the first", path, inq_tree_followers(*tree) + 1);
    }
    const inq_status status = inq_tree_leaves(*tree, leaves);
    return status == INQ_OK ? INQ_OK : CLI_FAIL(status, "%s: %s", path, inq_message());
}

static inq_status simulate(const cli_call *call, const char *path, const char *items_path,
                           tree_input *input)
{
    g_autoptr(inq_tree) tree = NULL;
    g_autoptr(inq_names) leaves = NULL;
    CLI_TRY(read_tree(call, path, &tree, &leaves));
    CLI_TRY(items_path ? cli_read_items(call, items_path, &input->items)
                       : inq_items_from_names(leaves, &input->items));
    return inq_oracle_from_tree(tree, inq_items_names(input->items), &input->oracle);
}

static inq_status read_items(const cli_call *call, const char *path, tree_input *input)
{
    CLI_TRY(cli_read_items(call, path, &input->items));
    const inq_names *names = inq_items_names(input->items);
    if (inq_names_size(names) > 1 && *inq_names_at(names, 0) == '>' &&
        *inq_names_at(names, 1) != '>')
        return CLI_FAIL(
            INQ_BAD_INPUT,
            "%s is FASTA. An alignment needs no black box, and a black box needs a list "
            "of items, one a line",
            path);
    return INQ_OK;
}

static inq_status read_files(const cli_call *call, tree_input *input)
{
    cli_progress progress = cli_progress_begin(call);
    const inq_input_options settings = {
        .format = cli_text(call, "from"),
        .encoding = cli_text(call, "encoding"),
        .model = (inq_model)cli_choice(call, "model"),
        .threads = cli_threads(call),
        .progress = cli_progress_advance,
        .context = &progress,
    };
    const inq_status status = inq_input_open((const char *const *)call->operands->pdata,
                                             call->operands->len, &settings, &input->files);
    cli_progress_end(&progress);
    CLI_TRY(status);
    if (inq_input_note(input->files))
        cli_say("%s", inq_input_note(input->files));
    if (cli_given(call, "similarity") && !inq_input_holds_distances(input->files))
        return CLI_FAIL(INQ_BAD_INPUT, "%s gives distances; leave out --similarity",
                        cli_operand(call, 0));
    CLI_TRY(inq_items_from_names(inq_input_names(input->files), &input->items));
    return inq_oracle_from_input(input->files, &input->oracle);
}

static inq_status read_input(const cli_call *call, tree_input *input)
{
    const char *operand = cli_operand(call, 0);
    if (cli_operand(call, 1) && (cli_given(call, "simulate") || cli_has_outside_box(call)))
        return CLI_FAIL(INQ_BAD_INPUT, "a black box takes one list of items, so '%s' is too much",
                        cli_operand(call, 1));
    if (cli_given(call, "simulate")) {
        CLI_TRY(simulate(call, cli_text(call, "simulate"), operand, input));
    } else if (!operand) {
        return CLI_FAIL(INQ_BAD_INPUT, "name an alignment, a matrix, or a list of items and a "
                                       "black box; see inquest tree --help");
    } else if (cli_has_outside_box(call)) {
        CLI_TRY(read_items(call, operand, input));
    } else {
        CLI_TRY(read_files(call, input));
    }
    if (cli_given(call, "model") && !input->files)
        return CLI_FAIL(INQ_BAD_INPUT, "--model is for alignments; leave it out");

    g_autoptr(inq_names) leaves = NULL;
    const char *old = cli_text(call, "add-to");
    return old ? read_tree(call, old, &input->add_to, &leaves) : INQ_OK;
}

static inq_status learn(cli_call *call)
{
    inq_tree_method method = (inq_tree_method)cli_choice(call, "method");
    if (cli_given(call, "exact") && method == INQ_TREE_NOISY) {
        if (cli_given(call, "method"))
            return CLI_FAIL(INQ_BAD_INPUT, "give --exact or --method noisy, not both");
        method = INQ_TREE_EXACT;
    }

    g_auto(tree_input) input = {0};
    g_autoptr(inq_names) outgroup = NULL;
    CLI_TRY(read_input(call, &input));
    CLI_TRY(inq_names_new(&outgroup));
    uint32_t index;
    for (const char *const *name = cli_list(call, "outgroup"); *name; name++)
        CLI_TRY(inq_names_add(outgroup, *name, &index));

    const bool is_matrix = input.files && inq_input_holds_distances(input.files);
    const inq_rooting rooting = {.outgroup = outgroup, .midpoint = cli_given(call, "midpoint")};
    const inq_tree_options settings = {.method = method,
                                       .similarity = cli_real(call, "similarity"),
                                       .add_to = input.add_to,
                                       .support = cli_given(call, "support"),
                                       .collapse = cli_given(call, "collapse"),
                                       .check_all = is_matrix,
                                       .distances = cli_given(call, "distances")};
    g_autofree char *meaning =
        input.files && !is_matrix ? g_strconcat("--model ", cli_text(call, "model"), NULL) : NULL;
    const cli_box box = {.ask = INQ_ASK_DISTANCE,
                         .items = input.items,
                         .builtin = g_steal_pointer(&input.oracle),
                         .input = input.files,
                         .meaning = meaning};
    g_auto(cli_run) run = {0};
    g_autoptr(inq_tree) tree = NULL;
    inq_tree_summary summary;
    CLI_TRY(cli_run_begin(&run, call, &box));
    const inq_status status = inq_runner_tree(run.runner, &settings, &rooting, &tree, &summary);
    cli_run_check(&run, status);
    if (status == INQ_BAD_INPUT && settings.similarity == 0 &&
        g_strcmp0(inq_message_option(), "similarity") == 0)
        g_string_append(run.advice, "to say that the answers are distances, give --distances\n");
    if (tree)
        CLI_RUN_WRITE(&run, inq_tree_write, tree);
    if (summary.unmeasurable && input.files && inq_input_alignment(input.files))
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
        "from a black box that is given two items at a time. Files may be compressed.\n"
        "\n"
        "Distances are taken as noisy estimates. With --exact they must be the path\n"
        "lengths of a tree, which takes far fewer questions; if they are not, the three\n"
        "or four items that show it are named. The tree is unrooted unless you give\n"
        "--outgroup or --midpoint.\n",
    .examples = "inquest tree genes.fasta -o genes.nwk\n"
                "inquest tree genomes.txt -j 8 --field 3 -- mash dist {1} {2}\n"
                "inquest tree all.fasta --add-to old.nwk --outgroup Xenopus\n"
                "inquest tree --exact --simulate known.nwk\n",
    .most_operands = SIZE_MAX,
    .options = options,
    .learns = true,
    .run = learn,
};
