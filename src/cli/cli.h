/* What a command is made of. The command line uses the library's public headers and no others. */
#pragma once

#include <inquest/runner.h>

#include <glib.h>

#define CLI_FAIL(status, ...) (inq_message_set(__VA_ARGS__), (inq_status)(status))

/* Returns the failure of `call`. */
#define CLI_TRY(call)                    \
    do {                                 \
        const inq_status tried = (call); \
        if (tried != INQ_OK)             \
            return tried;                \
    } while (0)

/* A count and its noun, by inq_count(). The string lasts to the end of the statement. */
#define CLI_COUNTED(count, noun) (inq_count((double)(count), noun).text)

/* So that commands can hold these with g_autoptr, and return early. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_source, inq_source_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_items, inq_items_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_names, inq_names_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_oracle, inq_oracle_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_circuit, inq_circuit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_clusters, inq_clusters_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_conflicts, inq_conflicts_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_corpus, inq_corpus_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_dag, inq_dag_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_grammar, inq_grammar_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_graph, inq_graph_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_input, inq_input_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_journal, inq_journal_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_needs, inq_needs_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_parse, inq_parse_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_partition, inq_partition_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_tree, inq_tree_free)
typedef char cli_string; /* one from the library */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cli_string, inq_free)

/* ---- Declaring a command ---- */

typedef enum {
    CLI_TAKES_NOTHING,
    CLI_TAKES_TEXT,
    CLI_TAKES_WORD,
    CLI_TAKES_WHOLE,
    CLI_TAKES_REAL,
} cli_kind;

/* What a command does with the file that an option names. Every operand is an input. */
typedef enum {
    CLI_NO_FILE,
    CLI_FILE_INPUT,
    CLI_FILE_UPDATED, /* an input that -o may replace with a finished result */
    CLI_FILE_RECORD,  /* a journal or sheet, which is read and added to */
    CLI_FILE_OUTPUT,
} cli_file_use;

/* The one declaration of an option: parsing, --help, the manual and completion all come from it. */
typedef struct {
    const char *name;
    cli_kind kind;
    const char *value;        /* what the help calls a text or a number: "FILE", "N" */
    const char *const *words; /* to choose from, ending with null */
    const char *help;
    const char *fallback; /* the default, as it would be typed */
    double least, most;   /* of a number */
    char letter;
    bool repeats; /* it may be given more than once */
    cli_file_use file;
} cli_option;

/* The help comes last, and further members may follow it by name. */
/* clang-format off */
#define CLI_FLAG(NAME, ...) {.name = NAME, .kind = CLI_TAKES_NOTHING, .help = __VA_ARGS__}
#define CLI_TEXT(NAME, VALUE, ...) \
    {.name = NAME, .kind = CLI_TAKES_TEXT, .value = VALUE, .help = __VA_ARGS__}
#define CLI_CHOICE(NAME, WORDS, ...) \
    {.name = NAME, .kind = CLI_TAKES_WORD, .words = WORDS, .help = __VA_ARGS__}
#define CLI_WHOLE(NAME, VALUE, ...) \
    {.name = NAME, .kind = CLI_TAKES_WHOLE, .value = VALUE, .help = __VA_ARGS__}
#define CLI_REAL(NAME, VALUE, ...) \
    {.name = NAME, .kind = CLI_TAKES_REAL, .value = VALUE, .help = __VA_ARGS__}
/* clang-format on */
#define CLI_INPUT(...) CLI_TEXT(__VA_ARGS__, .file = CLI_FILE_INPUT)
#define CLI_UPDATED(...) CLI_TEXT(__VA_ARGS__, .file = CLI_FILE_UPDATED)
#define CLI_RECORD(...) CLI_TEXT(__VA_ARGS__, .file = CLI_FILE_RECORD)
#define CLI_OUTPUT(...) CLI_TEXT(__VA_ARGS__, .file = CLI_FILE_OUTPUT)
#define CLI_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct cli_call cli_call;

typedef struct {
    const char *name;        /* "tree", "circuit learn" */
    const char *summary;     /* one line, for the list of commands */
    const char *usage;       /* what follows the name; a line for each form */
    const char *description; /* paragraphs, wrapped at 80 columns */
    const char *box;      /* what a black box's command gets and answers; null if there is none */
    const char *examples; /* shell lines */
    size_t least_operands, most_operands;

    /* Ends with a null name. Every command also has -o. One that learns also has the black boxes
     * and the options of every learning command, but declares its own --method, --format, --from
     * and --html, since it alone knows their values. */
    const cli_option *options;
    bool learns;
    const char *omits; /* shared options that do not apply, with spaces between */

    /* A failure's message is printed, and its status decides the exit. */
    inq_status (*run)(cli_call *call);
} cli_command;

#define CLI_VERDICT_OPTIONS " fail-status fail-on invert "
#define CLI_PLATE_OPTIONS " pipetting wells "

typedef struct {
    const char *heading; /* of the job, in the help; null if it is that of the row before */
    const cli_command *command;
} cli_entry;

/* Every command, in the order of the help, ending with a null one. Each has its file in command/.
 */
extern const cli_entry cli_commands[];

/* ---- The options of a command: its own, and those that commands share ---- */

typedef struct {
    const char *title;
    const cli_option *options;
} cli_group;

enum {
    CLI_MOST_GROUPS = 4
};

/* Fills in the command's groups in the order of the help, and returns their number. */
size_t cli_groups(const cli_command *command, cli_group groups[CLI_MOST_GROUPS]);

bool cli_applies(const cli_command *command, const cli_option *option);

/* The option's help, with its default or that it repeats. Release it with g_free(). */
char *cli_option_help(const cli_option *option);

/* What the help calls the option's value: "FILE", "csv|json" or "". Release it with g_free(). */
char *cli_value_name(const cli_option *option);
