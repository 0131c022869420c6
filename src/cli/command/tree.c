#include "cli/page.h"
#include "cli/signals.h"

#include <inquest/page.h>

#include <string.h>

static const cli_option options[] = {
    CLI_FLAG("exact", "the distances are path lengths of a tree; same as --method exact"),
    CLI_CHOICE("method", inq_tree_method_names, "how to learn the tree", .fallback = "noisy"),
    CLI_CHOICE("model", inq_model_names,
               "the distance between sequences; auto is jc for DNA and RNA, blosum for protein",
               .fallback = "auto"),
    CLI_REAL("gamma", "SHAPE", "correct the distance for rates that vary among sites",
             .least = 0.05, .most = 1000),
    CLI_INPUT("genomes", "LIST", "the genomes' files, one a line, each as PATH or NAME<tab>PATH"),
    CLI_RECORD("sketches", "FILE", "save the genomes' sketches here, and reuse those saved"),
    CLI_WHOLE("kmer", "K", "compare genomes by runs of K bases, 21 unless saved otherwise",
              .least = 9, .most = 31),
    CLI_FLAG("assembled", "each file is one genome, even if it looks like reads or an alignment"),
    CLI_FLAG("aligned", "the sequences are an alignment, even if they look otherwise"),
    CLI_FLAG("unaligned", "take out any gaps, and compare the sequences by aligning pairs"),
    CLI_REAL("similarity", "MAX", "answers are similarities, and MAX is that of an item to itself",
             .least = 1e-9, .most = 1e15),
    CLI_FLAG("distances", "answers are distances, even if they look like similarities"),
    CLI_UPDATED("add-to", "TREE", "place only the items that this Newick tree lacks"),
    CLI_TEXT("outgroup", "NAME", "root the tree between these items and the rest", .repeats = true),
    CLI_FLAG("midpoint", "root the tree in the middle of its longest path"),
    CLI_FLAG("ml", "refine the tree of an alignment by maximum likelihood, under GTR or LG"),
    CLI_FLAG("support", "label each inner edge with its support, from 0 to 1"),
    CLI_FLAG("collapse", "leave out inner edges of length 0, which keep the tree binary"),
    CLI_REAL("clusters", "T",
             "also list the groups that distances of at most T link; T counts "
             "differences for profiles and VCF, and for an alignment unless between 0 and 1",
             .most = 1e15),
    CLI_OUTPUT("cluster-table", "FILE",
               "write those here, as TSV or CSV, and not to standard output"),
    CLI_TEXT("from", "FORMAT",
             "the input's format, if not by content: fasta, phylip, stockholm, nexus, clustal, "
             "a3m, characters, vcf, pairs, profiles, genomes, csv or tsv"),
    CLI_CHOICE("format", CLI_WORDS("newick", "json"), "the result's format"),
    CLI_OUTPUT("html", "FILE", "also draw the tree on a page"),
    CLI_INPUT("metadata", "TABLE", "colour that page's leaves by the columns of this CSV or TSV"),
    CLI_TEXT("colour-by", "COLUMN", "the column of --metadata that the page starts with"),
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

/* The operands, and then the files of --genomes. A name is null where the list gives none. */
static inq_status list_files(const cli_call *call, inq_items **listed, GPtrArray *paths,
                             GPtrArray *names)
{
    g_ptr_array_extend(paths, call->operands, NULL, NULL);
    g_ptr_array_set_size(names, (gint)paths->len);
    const char *list = cli_text(call, "genomes");
    if (!list)
        return INQ_OK;
    CLI_TRY(cli_read_items(call, list, listed));
    for (uint32_t item = 0; item < inq_names_size(inq_items_names(*listed)); item++) {
        const char *name = inq_names_at(inq_items_names(*listed), item);
        const char *path = inq_items_field(*listed, item, 0);
        if (*name == '>' || inq_items_field(*listed, item, 1))
            return CLI_FAIL(INQ_BAD_INPUT,
                            "%s is no list of genomes: the line of '%.200s' must be a path, or a "
                            "name, a tab and a path",
                            list, name);
        g_ptr_array_add(paths, (char *)(path ? path : name));
        g_ptr_array_add(names, path ? (char *)name : NULL);
        CLI_TRY(cli_check_listed_input(call, path ? path : name));
    }
    return INQ_OK;
}

static inq_status read_files(const cli_call *call, tree_input *input)
{
    g_autoptr(inq_items) listed = NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new(), names = g_ptr_array_new();
    CLI_TRY(list_files(call, &listed, paths, names));
    if (cli_given(call, "aligned") && cli_given(call, "unaligned"))
        return CLI_FAIL(INQ_BAD_INPUT, "give --aligned or --unaligned, not both");
    if (cli_given(call, "sketches"))
        cli_catch_signals(); /* so that the sketches made so far are saved */
    cli_progress progress = cli_progress_begin(call);
    const inq_input_options settings = {
        .format = cli_text(call, "from"),
        .encoding = cli_text(call, "encoding"),
        .model = (inq_model)cli_choice(call, "model"),
        .gamma = cli_real(call, "gamma"),
        .genomes = {.names = listed ? (const char *const *)names->pdata : NULL,
                    .sketches = cli_text(call, "sketches"),
                    .add_to = input->add_to,
                    .kmer = (uint32_t)cli_whole(call, "kmer"),
                    .assembled = cli_given(call, "assembled")},
        .sequences = cli_given(call, "aligned")     ? INQ_SEQUENCES_ALIGNED
                     : cli_given(call, "unaligned") ? INQ_SEQUENCES_UNALIGNED
                                                    : INQ_SEQUENCES_AUTO,
        .threads = cli_threads(call),
        .progress = cli_progress_advance,
        .context = &progress,
    };
    const inq_status status =
        inq_input_open((const char *const *)paths->pdata, paths->len, &settings, &input->files);
    cli_progress_end(&progress);
    CLI_TRY(status);
    for (uint32_t item = 0; item < inq_names_size(inq_input_names(input->files)); item++)
        if (inq_input_genome_path(input->files, item))
            CLI_TRY(cli_check_listed_input(call, inq_input_genome_path(input->files, item)));
    if (inq_input_note(input->files))
        cli_say("%s", inq_input_note(input->files));
    if (cli_given(call, "similarity") && !inq_input_holds_distances(input->files))
        return CLI_FAIL(INQ_BAD_INPUT, "%s gives distances; leave out --similarity",
                        paths->len == 1 ? (char *)paths->pdata[0] : "sketching");
    CLI_TRY(inq_items_from_names(inq_input_names(input->files), &input->items));
    return inq_oracle_from_input(input->files, &input->oracle);
}

static inq_status read_input(const cli_call *call, tree_input *input)
{
    const char *operand = cli_operand(call, 0);
    if (cli_operand(call, 1) && (cli_given(call, "simulate") || cli_has_outside_box(call)))
        return CLI_FAIL(INQ_BAD_INPUT, "a black box takes one list of items, so '%s' is too much",
                        cli_operand(call, 1));
    for (const char *const *option = CLI_WORDS("genomes", "sketches", "kmer", "assembled"); *option;
         option++)
        if (cli_given(call, *option) && (cli_given(call, "simulate") || cli_has_outside_box(call)))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s is for genomes, which need no black box", *option);

    g_autoptr(inq_names) leaves = NULL;
    if (cli_given(call, "add-to"))
        CLI_TRY(read_tree(call, cli_text(call, "add-to"), &input->add_to, &leaves));
    if (cli_given(call, "simulate")) {
        CLI_TRY(simulate(call, cli_text(call, "simulate"), operand, input));
    } else if (!operand && !cli_given(call, "genomes") && !cli_given(call, "sketches")) {
        return CLI_FAIL(INQ_BAD_INPUT, "name an alignment, genomes, a matrix, or a list of items "
                                       "and a black box; see inquest tree --help");
    } else if (cli_has_outside_box(call)) {
        CLI_TRY(read_items(call, operand, input));
    } else {
        CLI_TRY(read_files(call, input));
    }
    for (const char *const *option = CLI_WORDS("model", "gamma", "aligned", "unaligned"); *option;
         option++)
        if (cli_given(call, *option) && !input->files)
            return CLI_FAIL(INQ_BAD_INPUT, "--%s is for sequences; leave it out", *option);
    return INQ_OK;
}

static inq_status check_clusters(const cli_call *call)
{
    const bool has_file = cli_given(call, "cluster-table");
    if (has_file && !cli_given(call, "clusters"))
        return CLI_FAIL(INQ_BAD_INPUT, "--cluster-table needs --clusters");
    if (cli_given(call, "clusters") && !has_file && !cli_given(call, "output") &&
        g_strcmp0(cli_format(call), "json") == 0)
        return CLI_FAIL(INQ_BAD_INPUT, "a table cannot follow JSON; give --cluster-table or -o");
    return INQ_OK;
}

/* Before the run, so that a fault in the table costs no questions. */
static inq_status read_metadata(const cli_call *call, const inq_names *leaves, json_t **metadata)
{
    if (!cli_given(call, "metadata"))
        return cli_given(call, "colour-by")
                   ? CLI_FAIL(INQ_BAD_INPUT, "--colour-by needs --metadata")
                   : INQ_OK;
    if (!cli_given(call, "html"))
        return CLI_FAIL(INQ_BAD_INPUT, "--metadata colours a page, so it needs --html");
    g_autoptr(inq_source) source = NULL;
    g_autoptr(cli_string) json = NULL;
    CLI_TRY(cli_open(call, cli_text(call, "metadata"), &source));
    CLI_TRY(inq_page_read_metadata(source, leaves, cli_text(call, "colour-by"), &json));
    if (inq_source_note(source))
        cli_say("%s", inq_source_note(source));
    *metadata = json_loads(json, 0, NULL);
    return *metadata ? INQ_OK : CLI_FAIL(INQ_NO_MEMORY, "out of memory, reading the metadata");
}

/* Fills in the run's results. */
static inq_status run_learner(cli_run *run, const inq_tree_options *settings,
                              const inq_rooting *rooting, inq_tree_summary *summary)
{
    g_autoptr(inq_tree) tree = NULL;
    g_autoptr(inq_clusters) clusters = NULL;
    const inq_status status =
        cli_given(run->call, "clusters")
            ? inq_runner_clusters(run->runner, settings, rooting, cli_real(run->call, "clusters"),
                                  &tree, &clusters, summary)
            : inq_runner_tree(run->runner, settings, rooting, &tree, summary);
    cli_run_check(run, status);
    if (tree)
        CLI_RUN_WRITE(run, inq_tree_write, tree);
    run->table_path = cli_text(run->call, "cluster-table");
    const bool is_csv = run->table_path && g_regex_match_simple("\\.csv$", run->table_path,
                                                                G_REGEX_RAW | G_REGEX_CASELESS, 0);
    if (clusters)
        cli_run_check(run, inq_clusters_write(clusters, is_csv ? "csv" : "tsv", &run->table));
    return status;
}

/* What the answers of a journal depend on, beside the file. */
static char *describe_model(const cli_call *call)
{
    const char *model = cli_text(call, "model");
    return cli_given(call, "gamma")
               ? g_strdup_printf("--model %s --gamma %.15g", model, cli_real(call, "gamma"))
               : g_strconcat("--model ", model, NULL);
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
    json_auto_t *metadata = NULL;
    CLI_TRY(check_clusters(call));
    CLI_TRY(read_input(call, &input));
    CLI_TRY(read_metadata(call, inq_items_names(input.items), &metadata));
    CLI_TRY(inq_names_new(&outgroup));
    uint32_t index;
    for (const char *const *name = cli_list(call, "outgroup"); *name; name++)
        CLI_TRY(inq_names_add(outgroup, *name, &index));

    const inq_alignment *ml = NULL;
    if (cli_given(call, "ml"))
        CLI_TRY(inq_input_for_likelihood(input.files, &ml));
    const bool is_matrix = input.files && inq_input_holds_distances(input.files);
    const inq_rooting rooting = {.outgroup = outgroup, .midpoint = cli_given(call, "midpoint")};
    const inq_tree_options settings = {.method = method,
                                       .similarity = cli_real(call, "similarity"),
                                       .add_to = input.add_to,
                                       .support = cli_given(call, "support"),
                                       .collapse = cli_given(call, "collapse"),
                                       .check_all = is_matrix,
                                       .ml = ml,
                                       .distances = cli_given(call, "distances")};
    g_autofree char *meaning = input.files && !is_matrix ? describe_model(call) : NULL;
    const cli_box box = {.ask = INQ_ASK_DISTANCE,
                         .items = input.items,
                         .builtin = g_steal_pointer(&input.oracle),
                         .input = input.files,
                         .meaning = meaning};
    g_auto(cli_run) run = {0};
    inq_tree_summary summary;
    CLI_TRY(cli_run_begin(&run, call, &box));
    cli_page_add(&run, "metadata", g_steal_pointer(&metadata));
    const inq_status status = run_learner(&run, &settings, &rooting, &summary);
    if (status == INQ_BAD_INPUT && settings.similarity == 0 &&
        g_strcmp0(inq_message_option(), "similarity") == 0)
        g_string_append(run.advice, "to say that the answers are distances, give --distances\n");
    if (summary.unmeasurable && input.files && inq_input_alignment(input.files))
        g_string_append(run.advice, "sequences without a shared column have no distance\n");
    return cli_run_end(&run);
}

const cli_command cli_tree_command = {
    .name = "tree",
    .summary = "build a tree from a few of the distances between items",
    .usage = "SEQUENCES\n"
             "GENOME...\n"
             "--genomes LIST\n"
             "PROFILES | VCF\n"
             "MATRIX | PAIRS\n"
             "ITEMS BOX",
    .description =
        "Builds an evolutionary tree from O(n log n) of the distances between n items,\n"
        "and prints it as Newick. The distances come from an alignment (FASTA, PHYLIP,\n"
        "Stockholm, NEXUS, Clustal or A3M; DNA, RNA, protein or 0/1), from cgMLST allele\n"
        "profiles or a VCF, from a matrix (PHYLIP, CSV or TSV) or a list of pairs, or\n"
        "from a black box that is given two items at a time. Files may be compressed.\n"
        "\n"
        "The sequences in a FASTA file need not be aligned, and may be fragments or on\n"
        "either strand. Then only the pairs that are asked are aligned.\n"
        "\n"
        "Several FASTA files are genomes, one a file, with any number of contigs. They\n"
        "are compared by sketches of their k-mers, and need no alignment.\n"
        "\n"
        "Distances are taken as noisy estimates. With --exact they must be the path\n"
        "lengths of a tree, which takes far fewer questions; if they are not, the three\n"
        "or four items that show it are named. The tree is unrooted unless you give\n"
        "--outgroup or --midpoint. Without a black box, all cores are used unless you\n"
        "give -j.\n",
    .box = "A command gets two items, at {1} and {2} or else at the end, and prints their\n"
           "distance.",
    .examples = "inquest tree genes.fasta -o genes.nwk\n"
                "inquest tree amplicons.fasta.gz --unaligned\n"
                "inquest tree genes.fasta --gamma 0.5 --support\n"
                "inquest tree aligned.fasta --ml --support\n"
                "inquest tree genomes/*.fna.gz --sketches all.sketches -o old.nwk\n"
                "inquest tree new.fna --sketches all.sketches --add-to old.nwk\n"
                "inquest tree structures.txt -j 8 -- ./distance {1} {2}\n"
                "inquest tree all.fasta --add-to old.nwk --outgroup Xenopus\n"
                "inquest tree alleles.tsv -o tree.nwk --clusters 7 --cluster-table groups.csv\n"
                "inquest tree genes.fasta --html tree.html --metadata samples.csv\n"
                "inquest tree --exact --simulate known.nwk\n",
    .most_operands = SIZE_MAX,
    .options = options,
    .learns = true,
    .omits = CLI_VERDICT_OPTIONS CLI_PLATE_OPTIONS,
    .run = learn,
};
