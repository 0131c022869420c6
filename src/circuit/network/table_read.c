/* A table of experiments. Its cells are kept until all are read, since without a list of wires only
 * the whole table tells which columns are readings, and which wires are fixed but never read. */
#include "base/text.h"
#include "circuit/network/settings.h"
#include "io/csv.h"
#include "io/number.h"
#include "io/quote.h"

#include <string.h>

#define NUMBERED "s?([ _.]?\\d+)?$"
#define FIXED_HEADING \
    "^(fixed|perturbed|perturbation|intervention|condition|treatment|genotype|mutant)" NUMBERED
#define OFF_HEADING "^(ko|kd|knock(ed)?[-_. ]?(out|down)|deleted|deletion|inhibited)" NUMBERED
#define ON_HEADING "^(oe|over[-_. ]?express(ed|ion)|stimulated|stimuli|stimulus)" NUMBERED
#define LABEL_HEADING                                                                      \
    "^$|^unnamed: |^(id|no|nr|index|row|sample|experiment|rep|replicate|batch|plate|well|" \
    "round|plan|value|note|comment|date)s?([ _.]?(id|no|number))?$"
#define GENE_OR_LABEL "^(id|no|nr|rep)s?$" /* as NO and NOS */
#define SHEET_PREFIX "value of "

enum {
    MOST_CELLS = INQ_NETWORK_MOST_EXPERIMENTS * INQ_NETWORK_MOST_WIRES
};

typedef struct {
    enum {
        COLUMN_IGNORED,
        COLUMN_READINGS, /* of `wire` */
        COLUMN_SETTINGS, /* as inq_settings_parse() takes them with `level` */
        COLUMN_SWITCH,   /* whether `wire` is fixed to `level` */
    } kind;
    uint32_t wire, level;
} table_column;

typedef struct {
    size_t line;
    size_t settings_end;
} table_row;

typedef struct {
    inq_source *source;
    inq_name_scope wires;
    size_t width;
    INQ_ARRAY(char) text;
    inq_indices cells;         /* where each starts in `text`, row by row */
    INQ_ARRAY(table_row) rows; /* the header first */
    table_column *columns;
    inq_fixed_wires settings;
} table_reader;

static void reader_clear(table_reader *r)
{
    INQ_FREE(r->text.at, r->cells.at, r->rows.at, r->columns, r->settings.at);
}

static bool matches(const char *pattern, const char *cell)
{
    return g_regex_match_simple(pattern, cell, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static const char *cell_at(const table_reader *r, size_t row, size_t column)
{
    return r->text.at + r->cells.at[row * r->width + column];
}

static inq_status fail_at(const table_reader *r, size_t row, inq_status status)
{
    if (status == INQ_BAD_INPUT)
        inq_source_locate(r->source, r->rows.at[row].line, 0);
    return status;
}

/* Comments, and titles above the header, are passed over. */
static inq_status keep_row(void *context, char *const *cells, size_t size)
{
    table_reader *r = context;
    size_t filled = 0, end = 0;
    for (size_t i = 0; i < size; i++) {
        filled += *cells[i] != '\0';
        end = *cells[i] ? i + 1 : end;
    }
    const bool is_title =
        !r->width && filled < 2 && !matches(FIXED_HEADING "|" OFF_HEADING "|" ON_HEADING, cells[0]);
    if (is_title || g_str_has_prefix(cells[0], "# "))
        return INQ_OK;
    r->width = r->width ? r->width : end;
    if (end > r->width)
        return INQ_SOURCE_FAIL(r->source, "the row has more cells than the header; a cell with a "
                                          "comma needs quotation marks");
    if (r->rows.size > INQ_NETWORK_MOST_EXPERIMENTS || r->cells.size + r->width > MOST_CELLS)
        return INQ_FAIL(INQ_TOO_LARGE, "%s: a table may have %s and %s", inq_source_name(r->source),
                        INQ_COUNTED(INQ_NETWORK_MOST_EXPERIMENTS, "row"),
                        INQ_COUNTED(MOST_CELLS, "cell"));
    for (size_t i = 0; i < r->width; i++) {
        const char *cell = i < size ? g_strstrip(cells[i]) : "";
        INQ_TRY(INQ_PUSH(r->cells, (uint32_t)r->text.size));
        INQ_TRY(INQ_APPEND(r->text, cell, strlen(cell) + 1));
    }
    return INQ_PUSH(r->rows, (table_row){inq_source_line_number(r->source)});
}

/* ---- The header ---- */

/* Numbers count too, so that a column of raw measurements is refused and not overlooked. */
static bool holds_readings(const table_reader *r, size_t column)
{
    size_t others = 0;
    for (size_t row = 1; row < r->rows.size; row++) {
        const char *cell = cell_at(r, row, column);
        double number;
        others += inq_reading_level(cell) == INQ_NONE && inq_fixing_level(cell) == INQ_NONE &&
                  !inq_number_parse(cell, true, &number);
    }
    return 2 * others < r->rows.size;
}

/* A serial number soon passes 1, and seldom starts at 0. */
static bool is_label(const table_reader *r, size_t column)
{
    if (!matches(GENE_OR_LABEL, cell_at(r, 0, column)))
        return matches(LABEL_HEADING, cell_at(r, 0, column));
    bool has_zero = false;
    for (size_t row = 1; row < r->rows.size; row++) {
        const char *cell = cell_at(r, row, column);
        if (inq_reading_level(cell) == INQ_NONE && inq_fixing_level(cell) == INQ_NONE)
            return true;
        has_zero |= inq_reading_level(cell) == 0;
    }
    return !has_zero;
}

/* A heading such as "p53 KO" or "OE_MDM2". */
static inq_status find_switch(table_reader *r, const char *heading, table_column *column)
{
    g_autofree char *setting = NULL;
    if (matches("^(KO|KD|OE)[ _.:-].", heading))
        setting = g_strdup_printf("%s %.2s", heading + 3, heading);
    else if (matches(".[ _.-](KO|KD|OE)$", heading))
        setting = g_strdup_printf("%.*s %s", (int)strlen(heading) - 3, heading,
                                  heading + strlen(heading) - 2);
    else
        return INQ_OK;
    INQ_AUTO inq_fixed_wires settings = {0};
    INQ_TRY(inq_settings_parse(setting, INQ_NO_LEVEL, r->wires, &settings));
    if (settings.size == 1)
        *column = (table_column){COLUMN_SWITCH, settings.at[0].wire, settings.at[0].level};
    return INQ_OK;
}

static inq_status classify(table_reader *r, size_t index, table_column *column)
{
    const char *heading = cell_at(r, 0, index);
    const bool is_marked = g_str_has_prefix(heading, SHEET_PREFIX);
    const char *name = inq_csv_name(heading + (is_marked ? strlen(SHEET_PREFIX) : 0));
    *column = (table_column){COLUMN_READINGS, inq_names_find(r->wires.known, name)};
    if (column->wire != INQ_NONE)
        return INQ_OK;
    *column =
        (table_column){COLUMN_SETTINGS, .level = matches(OFF_HEADING, heading)  ? 0
                                                 : matches(ON_HEADING, heading) ? 1
                                                                                : INQ_NO_LEVEL};
    if (column->level != INQ_NO_LEVEL || matches(FIXED_HEADING, heading))
        return INQ_OK;
    column->kind = COLUMN_IGNORED;
    INQ_TRY(find_switch(r, heading, column));
    if (column->kind == COLUMN_SWITCH || !r->wires.open || is_label(r, index) ||
        !holds_readings(r, index))
        return INQ_OK;
    if (strpbrk(name, "\t\n"))
        return INQ_FAIL(INQ_BAD_INPUT, "the name '%.200s' holds a tab or a line break", name);
    column->kind = COLUMN_READINGS;
    return inq_names_add(r->wires.open, name, &column->wire);
}

static inq_status check_size(const table_reader *r)
{
    if (!r->wires.open || inq_names_size(r->wires.known) <= INQ_NETWORK_MOST_WIRES)
        return INQ_OK;
    return INQ_FAIL(INQ_TOO_LARGE, "%s: a fit takes at most %s; list those that you want",
                    inq_source_name(r->source), INQ_COUNTED(INQ_NETWORK_MOST_WIRES, "wire"));
}

static bool has_column(const table_reader *r, uint32_t wire, size_t end)
{
    while (end > 0 &&
           (r->columns[end - 1].kind != COLUMN_READINGS || r->columns[end - 1].wire != wire))
        end--;
    return end > 0;
}

static inq_status read_header(table_reader *r)
{
    INQ_TRY(INQ_NEW(r->columns, r->width));
    for (size_t i = 0; i < r->width; i++) {
        INQ_TRY(classify(r, i, &r->columns[i]));
        INQ_TRY(check_size(r));
        if (r->columns[i].kind == COLUMN_READINGS && has_column(r, r->columns[i].wire, i))
            return INQ_FAIL(INQ_BAD_INPUT,
                            "'%s' has two columns; give each replicate a row of its own",
                            cell_at(r, 0, i));
    }
    return INQ_OK;
}

/* ---- What the user should check ---- */

static inq_status note_ignored(const table_reader *r)
{
    enum {
        NAMES_SHOWN = 5
    };
    INQ_AUTO inq_text names = {0};
    size_t count = 0;
    for (size_t i = 0; i < r->width; i++)
        if (r->columns[i].kind == COLUMN_IGNORED && !is_label(r, i) && count++ < NAMES_SHOWN)
            inq_text_format(&names, "%s'%.60s'", names.size ? ", " : "", cell_at(r, 0, i));
    INQ_TRY(names.status);
    return count ? INQ_SOURCE_NOTE(r->source, 0, "left out the columns that are no wires: %s%s",
                                   names.at, count > NAMES_SHOWN ? " and more" : "")
                 : INQ_OK;
}

/* A wire that is only ever fixed may be a drug, or a column's name in another spelling. */
static inq_status check_spelling(const table_reader *r)
{
    for (uint32_t wire = 0; r->wires.open && wire < inq_names_size(r->wires.known); wire++) {
        const char *name = inq_names_at(r->wires.known, wire);
        if (has_column(r, wire, r->width))
            continue;
        for (size_t i = 0; i < r->width; i++)
            if (r->columns[i].kind == COLUMN_READINGS &&
                g_ascii_strcasecmp(name, cell_at(r, 0, i)) == 0)
                return INQ_SOURCE_FAIL_AT(r->source, 0, 0,
                                          "'%s' is fixed and '%s' is read; spell them alike, or "
                                          "list the wires",
                                          name, cell_at(r, 0, i));
    }
    return INQ_OK;
}

/* ---- The rows ---- */

static inq_status refuse_cell(const table_reader *r, size_t row, size_t column)
{
    return INQ_FAIL(INQ_BAD_INPUT,
                    "'%.60s' in the column '%.200s' is neither 0 nor 1; turn measurements into 0 "
                    "and 1, and leave a doubtful one blank%s",
                    cell_at(r, row, column), cell_at(r, 0, column),
                    r->wires.open ? ". If that is no wire, list those that are" : "");
}

static inq_status read_settings(table_reader *r, size_t row)
{
    for (size_t i = 0; i < r->width; i++) {
        const table_column column = r->columns[i];
        const char *cell = cell_at(r, row, i);
        if (column.kind == COLUMN_SETTINGS)
            INQ_TRY(inq_settings_parse(cell, column.level, r->wires, &r->settings));
        if (column.kind == COLUMN_SWITCH && inq_reading_level(cell) == INQ_NONE)
            return refuse_cell(r, row, i);
        if (column.kind == COLUMN_SWITCH && inq_reading_level(cell) == 1)
            INQ_TRY(INQ_PUSH(r->settings, (inq_fixed_wire){column.wire, column.level}));
        if (column.kind == COLUMN_READINGS && g_ascii_isalpha(*cell) &&
            inq_fixing_level(cell) != INQ_NONE)
            INQ_TRY(INQ_PUSH(r->settings, (inq_fixed_wire){column.wire, inq_fixing_level(cell)}));
    }
    r->rows.at[row].settings_end = r->settings.size;
    return check_size(r);
}

static inq_status read_row(const table_reader *r, size_t row, uint8_t *fixed, uint8_t *read)
{
    const size_t first = r->rows.at[row - 1].settings_end;
    INQ_TRY(inq_settings_apply(r->settings.at + first, r->rows.at[row].settings_end - first,
                               r->wires.known, fixed));
    memset(read, INQ_NO_LEVEL, inq_names_size(r->wires.known));
    for (size_t i = 0; i < r->width; i++) {
        if (r->columns[i].kind != COLUMN_READINGS)
            continue;
        const char *cell = cell_at(r, row, i);
        const uint32_t level = inq_reading_level(cell);
        if (level != INQ_NONE)
            read[r->columns[i].wire] = (uint8_t)level;
        else if (!g_ascii_isalpha(*cell) || inq_fixing_level(cell) == INQ_NONE)
            return refuse_cell(r, row, i);
    }
    return INQ_OK;
}

static inq_status read_table(table_reader *r, inq_perturbations *list)
{
    const char *head;
    INQ_TRY(inq_source_peek(r->source, &head));
    const char delimiter = inq_csv_delimiter(head);
    INQ_TRY(inq_csv_read(r->source, delimiter ? delimiter : ',', keep_row, r));
    if (r->rows.size < 2)
        return INQ_SOURCE_FAIL_AT(r->source, 0, 0,
                                  "expected a header and a row for each experiment");
    INQ_TRY(fail_at(r, 0, read_header(r)));
    for (size_t row = 1; row < r->rows.size; row++)
        INQ_TRY(fail_at(r, row, read_settings(r, row)));
    if (r->settings.size == 0)
        return INQ_SOURCE_FAIL_AT(r->source, 0, 0,
                                  "no experiment fixes a wire; name the column that says so "
                                  "'fixed', with cells such as 'p53=0 MDM2=1'");
    INQ_TRY(check_spelling(r));
    INQ_TRY(note_ignored(r));

    INQ_AUTO uint8_t *fixed = NULL;
    list->wires = inq_names_size(r->wires.known);
    INQ_TRY(INQ_NEW(fixed, 2 * (size_t)list->wires));
    for (size_t row = 1; row < r->rows.size; row++) {
        INQ_TRY(fail_at(r, row, read_row(r, row, fixed, fixed + list->wires)));
        INQ_TRY(inq_perturbations_add(list, fixed, fixed + list->wires));
    }
    return INQ_OK;
}

inq_status inq_perturbations_read(inq_source *source, inq_names *wires, inq_perturbations *list)
{
    INQ_AUTO_CLEAR(reader_clear)
    table_reader r = {source, {wires, inq_names_size(wires) ? NULL : wires}};
    *list = (inq_perturbations){0};
    const inq_status status = read_table(&r, list);
    if (status != INQ_OK)
        inq_perturbations_clear(list);
    return status;
}
