#include "cli/linkage.h"

#include "cli/page.h"

#include <inquest/linkage.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_linkage, inq_linkage_free)

typedef struct {
    cli_run run;
    inq_records *table; /* null if the records come as a list of items */
    inq_items *listed;
    inq_linkage *simulated;
    char *meaning;
} linkage_job;

static void linkage_job_clear(linkage_job *job)
{
    cli_run_clear(&job->run);
    inq_records_free(job->table);
    inq_items_free(job->listed);
    inq_linkage_free(job->simulated);
    g_free(job->meaning);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(linkage_job, linkage_job_clear)

static const inq_items *items_of(const linkage_job *job)
{
    return job->table ? inq_records_items(job->table) : job->listed;
}

static inq_status refuse(const cli_call *call, const char *const *options, const char *reason)
{
    for (; *options; options++)
        if (cli_given(call, *options))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s %s", *options, reason);
    return INQ_OK;
}

inq_status cli_linkage_refuse_options(const cli_call *call)
{
    return refuse(call, CLI_WORDS("id", "exhaustive", "doubtful", "error-rate"),
                  "applies only to --ask same");
}

static inq_status check_options(const cli_call *call)
{
    CLI_TRY(refuse(call, CLI_WORDS("method", "max-items", "unweighted"),
                   "does not apply to --ask same"));
    if (cli_given(call, "from") && !g_str_equal(cli_text(call, "from"), "csv"))
        return CLI_FAIL(INQ_BAD_INPUT, "under --ask same, --from takes only csv");
    if (!cli_given(call, "simulate"))
        CLI_TRY(refuse(call, CLI_WORDS("error-rate"), "needs --simulate"));
    if (cli_operand(call, 0))
        return INQ_OK;
    if (!cli_given(call, "simulate"))
        return CLI_FAIL(INQ_BAD_INPUT, "name the file of RECORDS: a table in CSV, or one a line");
    return refuse(call, CLI_WORDS("id", "from", "header"), "needs a file of RECORDS");
}

static inq_status read_records(linkage_job *job, const cli_call *call, const char *path)
{
    const inq_header header = (inq_header)cli_choice(call, "header");
    if (!cli_given(call, "from") && !cli_given(call, "id") && header != INQ_HEADER_YES &&
        !g_regex_match_simple("\\.csv(" CLI_COMPRESSED_SUFFIX ")?$", path,
                              G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return cli_read_items(call, path, &job->listed);
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, path, &source));
    inq_source_set_header(source, header, NULL);
    CLI_TRY(inq_records_read(source, cli_text(call, "id"), &job->table));
    if (inq_source_note(source))
        cli_say("%s (--id)", inq_source_note(source));
    return INQ_OK;
}

static inq_status simulate(linkage_job *job, const cli_call *call, cli_box *box)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, cli_text(call, "simulate"), &source));
    CLI_TRY(inq_linkage_read(source, items_of(job), &job->simulated));
    if (!items_of(job))
        CLI_TRY(inq_items_from_names(inq_linkage_names(job->simulated), &job->listed));
    const double error = cli_real(call, "error-rate");
    if (error > 0)
        box->meaning = job->meaning = g_strdup_printf("--error-rate %g --seed %" G_GUINT64_FORMAT,
                                                      error, cli_whole(call, "seed"));
    return inq_linkage_simulate(job->simulated, error, cli_whole(call, "seed"), &box->builtin);
}

/* The fields of each record that has any, by its name. */
static json_t *fields_of(const inq_items *items)
{
    json_t *records = json_object();
    for (uint32_t item = 0; item < inq_names_size(inq_items_names(items)); item++) {
        g_autoptr(GString) text = g_string_new(NULL);
        const char *field;
        for (size_t i = 0; (field = inq_items_field(items, item, i)); i++)
            g_string_append_printf(text, "%s%s", i ? " | " : "", field);
        if (text->len)
            json_object_set_new(records, inq_names_at(inq_items_names(items), item),
                                json_string(text->str));
    }
    return records;
}

static void write_result(linkage_job *job, const cli_call *call, const inq_linkage *linkage)
{
    cli_run *run = &job->run;
    const char *format = run->format = job->table && !cli_format(call) ? "csv" : cli_format(call);
    if (job->table && g_str_equal(format, "csv"))
        cli_run_check(run, inq_records_write(job->table, linkage, &run->text));
    else
        cli_run_check(run, inq_linkage_write(linkage, format, &run->text));
    if (run->wants_json)
        cli_run_check(run, inq_linkage_write(linkage, "json", &run->json));
    if (run->page)
        cli_page_add(run, "records", fields_of(items_of(job)));
    run->table_path = cli_text(call, "doubtful");
    if (run->table_path)
        cli_run_check(run, inq_linkage_write_doubts(linkage, items_of(job), &run->table));
    else if (run->status == INQ_OK && inq_linkage_doubt_count(linkage))
        g_string_append(run->advice, "--doubtful FILE lists all doubtful pairs, with their text\n");
}

inq_status cli_linkage_learn(cli_call *call)
{
    g_auto(linkage_job) job = {0};
    cli_box box = {.ask = INQ_ASK_SAME};
    CLI_TRY(check_options(call));
    if (cli_operand(call, 0))
        CLI_TRY(read_records(&job, call, cli_operand(call, 0)));
    if (cli_given(call, "simulate"))
        CLI_TRY(simulate(&job, call, &box));
    box.items = items_of(&job);
    CLI_TRY(cli_run_begin(&job.run, call, &box));

    const inq_linkage_options options = {.exhaustive = cli_given(call, "exhaustive")};
    g_autoptr(inq_linkage) linkage = NULL;
    cli_run_check(&job.run, inq_runner_linkage(job.run.runner, &options, &linkage));
    if (linkage)
        write_result(&job, call, linkage);
    return cli_run_end(&job.run);
}
