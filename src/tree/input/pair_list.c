/* Lines of two names and their distance, as `mash dist` prints them. Further columns are passed
 * over. Programs leave out the pairs beyond a threshold, so one that is not listed is too far. */
#include "tree/input/pair_list.h"

#include "io/csv.h"
#include "tree/distance.h"
#include "tree/input/readers.h"
#include "tree/input/table.h"
#include "tree/matrix.h"

/* Beyond this, rows that start with three numbers are likelier a matrix or profiles. */
enum {
    WIDEST_NUMBERED = 5
};

/* Unlike the rows of any other table, pairs name the same item again. */
bool inq_is_pair_list(const inq_reading *reading, const char *head)
{
    (void)reading;
    inq_table_start table;
    inq_table_look(head, &table);
    const size_t start = table.size > 1 && !inq_cell_is_numeric(table.rows->cells[2]);
    const size_t end = table.size - (table.is_cut && table.size > start + 2);
    bool repeats = false, has_names = false;
    size_t fitting = 0;
    for (const inq_row_start *row = table.rows + start; row < table.rows + end; row++) {
        if (row->width != table.rows[end - 1].width || !row->cells[1].size ||
            !(inq_cell_is_numeric(row->cells[2]) || inq_cell_is_among(row->cells[2], "NA NaN")))
            continue;
        const bool is_named = !inq_cell_is_numeric(row->cells[1]) &&
                              !inq_cell_is_among(row->cells[1], "NA NaN Inf null - ?");
        fitting++;
        has_names |= is_named;
        for (const inq_row_start *other = table.rows + start; other < table.rows + end; other++)
            repeats |= (other < row && inq_cells_are_equal(other->cells[0], row->cells[0])) ||
                       (is_named && inq_cells_are_equal(other->cells[0], row->cells[1]));
    }
    if (3 * fitting <= 2 * (end - start)) /* a few bad lines are for the reader to name */
        return false;
    const inq_row_start *last = &table.rows[end - 1];
    const bool is_narrow =
        last->width == 3 || (last->width <= WIDEST_NUMBERED && last->has_fraction);
    if (has_names || !repeats)
        return has_names && (repeats || is_narrow);

    /* A matrix without the names of its rows can repeat a number in its first column. */
    const inq_table_cell *first = table.rows[start].cells, *second = table.rows[start + 1].cells;
    const bool is_matrix = end - start == last->width && inq_cells_are_equal(first[0], second[1]) &&
                           inq_cells_are_equal(first[1], second[0]);
    return is_narrow && inq_cell_is_numeric(last->cells[0]) && !is_matrix;
}

typedef struct {
    const inq_reading *reading;
    inq_input *input;
    inq_pair_list *list;
    char delimiter;
    size_t rows;
    uint64_t listed; /* pairs of different items */
    double largest;
} pair_reader;

static inq_status add_pair(pair_reader *r, char *const *cells, double distance)
{
    inq_pair_list *list = r->list;
    uint32_t a, b, pair;
    if (strpbrk(cells[0], "\t\n") || strpbrk(cells[1], "\t\n"))
        return INQ_SOURCE_FAIL(r->reading->source, "a name cannot hold a tab or a line break");
    INQ_TRY(inq_names_add(list->names, cells[0], &a));
    INQ_TRY(inq_names_add(list->names, cells[1], &b));
    const uint32_t items[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    INQ_TRY(inq_table_add(&list->pairs, items, sizeof items, &pair));
    if (pair == list->distances.size) {
        r->listed += a != b;
        INQ_TRY(INQ_PUSH(list->distances, INFINITY));
    }
    double *kept = &list->distances.at[pair];
    if (!inq_matrix_merge(kept, distance, &r->largest))
        return INQ_SOURCE_FAIL(r->reading->source,
                               "'%s' is %g from '%s' here, and %g on an earlier line; keep one "
                               "line for each pair",
                               cells[0], distance, cells[1], *kept);
    return INQ_OK;
}

/* For a line without a number. A header's third word starts with a letter, and holds no fraction.
 */
static inq_status read_header(const pair_reader *r, char *const *words, size_t width)
{
    inq_source *source = r->reading->source;
    if (r->rows > 1 || !g_ascii_isalpha(*words[2]) || strstr(words[2], "0."))
        return INQ_SOURCE_FAIL(source, "the distance '%.100s' is no number", words[2]);
    if (width > 3)
        inq_input_add_note(r->input, "%s: took the distances from the third column, '%.100s'",
                           inq_source_name(source), words[2]);
    return INQ_OK;
}

static inq_status read_row(void *context, char *const *cells, size_t size)
{
    pair_reader *r = context;
    inq_source *source = r->reading->source;
    INQ_TRY(inq_reading_advance_by_line(r->reading));
    char *words[3];
    size_t count = 0;
    for (size_t i = 0; i < size && count < INQ_COUNT_OF(words); i++)
        if (*cells[i] || r->delimiter != ' ')
            words[count++] = cells[i];
    const bool is_title = r->rows == 0 && (count < 2 || !*words[1]);
    if (is_title || g_str_has_prefix(cells[0], "##"))
        return INQ_OK;
    r->rows++;
    if (count < 3 || !*words[0] || !*words[1] || !*words[2])
        return INQ_SOURCE_FAIL(source, "a line needs two names and their distance");
    double distance;
    if (!inq_matrix_parse(words[2], r->delimiter != ',', &distance))
        return read_header(r, words, size);
    if (distance < 0)
        return INQ_SOURCE_FAIL(source,
                               "the distance %g is negative; write 0 if that is rounding, or NA if "
                               "it was not measured",
                               distance);
    return add_pair(r, words, isnan(distance) ? INFINITY : distance);
}

typedef struct {
    inq_distances distances;
    const inq_pair_list *list;
} listed_distances;

static double look_up(const void *self, uint32_t a, uint32_t b)
{
    const inq_pair_list *list = ((const listed_distances *)self)->list;
    const uint32_t items[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    const uint32_t pair = inq_table_find(&list->pairs, items, sizeof items);
    const double distance = pair == INQ_NONE ? INFINITY : list->distances.at[pair];
    return a == b && isinf(distance) ? NAN : distance;
}

static inq_status new_oracle(const inq_input *input, inq_oracle **oracle)
{
    listed_distances *made;
    INQ_TRY(INQ_NEW(made, 1));
    *made = (listed_distances){{inq_names_size(input->names), look_up, inq_free}, input->pairs};
    return inq_oracle_from_distances(&made->distances, oracle);
}

static void release(void *data)
{
    inq_pair_list *list = data;
    inq_names_free(list->names);
    inq_table_clear(&list->pairs);
    INQ_FREE(list->distances.at, list);
}

inq_status inq_input_read_pair_list(const inq_reading *reading, inq_input *input)
{
    static const inq_input_kind kind = {new_oracle, release};
    pair_reader r = {.reading = reading, .input = input};
    INQ_TRY(INQ_NEW(r.list, 1));
    input->kind = &kind;
    input->data = r.list;
    input->pairs = r.list;
    INQ_TRY(inq_names_new(&r.list->names));
    input->names = r.list->names;

    const char *head;
    inq_source_limit(reading->source, 16384 * INQ_MIB, INQ_MIB);
    INQ_TRY(inq_source_peek(reading->source, &head));
    r.delimiter = inq_csv_delimiter(head);
    r.delimiter = r.delimiter ? r.delimiter : ' ';
    INQ_TRY(inq_csv_read(reading->source, r.delimiter, read_row, &r));
    const uint64_t items = inq_names_size(input->names);
    if (items == 0)
        return INQ_SOURCE_FAIL_AT(reading->source, 0, 0, "the file holds no pairs");
    const uint64_t unlisted = items * (items - 1) / 2 - r.listed;
    if (unlisted)
        inq_input_add_note(input, "%s: %s not listed, and taken as too far apart to measure",
                           inq_source_name(reading->source),
                           INQ_COUNTED(unlisted, "pair is|pairs are"));
    inq_text_format(&input->description, "a list of %s", INQ_COUNTED(r.listed, "pair"));
    return INQ_OK;
}
