/* What a command is made of. The command line uses the library's public headers and no others. */
#ifndef INQ_CLI_CLI_H
#define INQ_CLI_CLI_H

#include <inquest/oracle.h>

#include <glib.h>
#include <jansson.h>

#define CLI_FAIL(status, ...) (inq_message_set(__VA_ARGS__), (inq_status)(status))

/* Returns the failure of `call`. */
#define CLI_TRY(call)                    \
    do {                                 \
        const inq_status tried = (call); \
        if (tried != INQ_OK)             \
            return tried;                \
    } while (0)

/* So that commands can hold these with g_autoptr, and return early. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_source, inq_source_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_items, inq_items_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_names, inq_names_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_oracle, inq_oracle_free)
typedef char cli_string; /* one from the library */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cli_string, inq_free)

/* ---- Declaring a command ---- */

typedef enum {
    CLI_FLAG,
    CLI_TEXT,
    CLI_LIST,   /* text; may be given several times */
    CLI_CHOICE, /* one of the words in `value`, which has '|' between them */
    CLI_WHOLE,  /* from `least` to `most` */
    CLI_REAL,   /* likewise */
} cli_kind;

/* The one declaration of an option: parsing, --help, the manual and completion all come from it. */
typedef struct {
    const char *name;
    cli_kind kind;
    const char *value; /* what the help calls the value: "FILE", "N", "any|count|distance" */
    const char *help;
    const char *fallback; /* the default, as it would be typed */
    double least, most;
    char letter;
} cli_option;

typedef struct cli_call cli_call;

typedef struct {
    const char *name;        /* "tree", "circuit learn" */
    const char *summary;     /* one line, for the list of commands */
    const char *usage;       /* what follows the name; a line for each form */
    const char *description; /* paragraphs, wrapped at 80 columns */
    const char *examples;    /* shell lines */
    size_t least_operands, most_operands;

    /* Ends with a null name. Every command also has -o. One that learns also has the black boxes
     * and the options of every learning command, but declares its own --method, --format, --from
     * and --html, since it alone knows their values. */
    const cli_option *options;
    bool learns;

    /* A failure's message is printed, and its status decides the exit. */
    inq_status (*run)(cli_call *call);
} cli_command;

/* ---- Reading the command line; options go by their long names ---- */

bool cli_given(const cli_call *call, const char *option);
const char *cli_text(const cli_call *call, const char *option); /* or its default, or null */
uint64_t cli_whole(const cli_call *call, const char *option);   /* or its default, or 0 */
double cli_real(const cli_call *call, const char *option);      /* likewise */

/* The position of a choice among its words; 0 if it has no value. */
size_t cli_choice(const cli_call *call, const char *option);

/* Every value given, ending with null. */
const char *const *cli_list(const cli_call *call, const char *option);

/* Null past the last. */
const char *cli_operand(const cli_call *call, size_t index);

typedef struct {
    const char *extension, *format;
} cli_extension;

/* --format, or else the format that the extension of -o suggests, or else null. The table ends
 * with a null extension. */
const char *cli_format(const cli_call *call, const cli_extension *extensions);

inq_status cli_read_items(const char *path, inq_items **items);

/* ---- Results ---- */

/* Writes the result to standard output or -o, whole or not at all. */
inq_status cli_print(const cli_call *call, const char *result);

/* A line on standard error. */
G_GNUC_PRINTF(1, 2) void cli_say(const char *format, ...);

/* Adds a count and its noun, as in "1,432 questions". A noun whose plural is not made with an s
 * gives both forms: "leaf|leaves". An empty one gives the bare number. */
void cli_count(GString *text, double count, const char *noun);

/* A check says no: the exit status becomes 1. */
void cli_say_no(cli_call *call);

/* ---- Learning ---- */

/* What one run of a learner leaves. It arrives empty, and the caller releases what it holds. */
typedef struct {
    char *result;        /* from the library; printed if set, also when the run is unfinished */
    char *json;          /* from the library: the result in the format "json", if `wants_json` */
    bool wants_json;     /* --report or --html was given */
    const char *verdict; /* a word or two for the report: "exact", "certified", "differs" */
    double brute_force;  /* the questions that it would have asked, or 0 if there is no such way */
    GString *shown;      /* ends the closing line: what has been shown, on which assumptions */
    GString *advice;     /* whole lines, said before the closing line */
    json_t *details;     /* further members of the report */
} cli_outcome;

typedef struct {
    inq_ask ask;
    const inq_items *items; /* null for a grammar */

    /* The oracle of --simulate or of a file that answers, which cli_learn() takes over. If null,
     * the black box comes from the command line. */
    inq_oracle *builtin;
    const char *builtin_path; /* the file behind it, by which a journal knows it */

    const char *meaning;       /* options that change what an answer means, as in "--observe out" */
    const char *suffix;        /* of {file}, as in ".xml" */
    const char *answer_column; /* what a sheet or the terminal asks for, if not the usual word */
    bool names_only;           /* the items' further fields are not arguments (WIRES) */
    bool remembers;            /* the learner never repeats a question, so it needs no cache */
    bool fresh;                /* a check: it draws a new seed, and shuns a finished journal */

    /* Runs the learner once. It runs again, from the start, when an answer is taken back. */
    inq_status (*learn)(void *job, inq_oracle *oracle, const inq_plan *plan, cli_outcome *outcome);
    void *job;
} cli_task;

/* Whether the command line names a command, worker, sheet or terminal as the black box. */
bool cli_has_outside_box(const cli_call *call);

/* The shell line that puts one question to a command box by hand, or null for other boxes. Release
 * it with g_free(). */
char *cli_shell_line(const cli_call *call, const inq_items *items, const inq_question *question);

/* Sets up the black box and its wrappers, runs the learner, and writes the result, the report, the
 * page and the closing line. */
inq_status cli_learn(cli_call *call, const cli_task *task);

#endif
