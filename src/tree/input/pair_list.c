/* Lines of two names and their distance, as `mash dist` prints them. Other columns are passed
 * over. Programs leave out the pairs beyond a threshold, so one that is not listed is too far. */
#include "tree/input/pair_list.h"

#include "io/csv.h"
#include "tree/distance.h"
#include "tree/input/loci.h"
#include "tree/matrix.h"

/* Beyond this, rows that start with three numbers are likelier a matrix or profiles. */
enum {
    WIDEST_NUMBERED = 5
};

static const char distance_headings[] =
    "distance dist snps snp_distance snp_dist allele_distance allelic_distance";

static bool is_name(inq_table_cell cell)
{
    return !inq_cell_is_numeric(cell) && !inq_cell_is_among(cell, "NA NaN Inf null - ?");
}

/* pandas and R number the rows, in a first column whose heading is empty or left out. */
static void drop_row_numbers(inq_table_start *table)
{
    const inq_row_start *header = table->rows, *first = header + 1;
    const bool has_corner = !header->cells[0].size;
    const bool is_melted = has_corner && inq_cell_is_among(header->cells[3], "value distance");
    if (table->size < 2 || !(has_corner || header->width + 1 == first->width) ||
        !inq_cell_is_numeric(first->cells[0]) ||
        !(is_melted || (is_name(first->cells[1]) && is_name(first->cells[2]))))
        return;
    for (inq_row_start *row = table->rows + !has_corner; row < table->rows + table->size; row++) {
        memmove(row->cells, row->cells + 1, sizeof row->cells - sizeof *row->cells);
        row->width--;
    }
}

/* As in `mash dist` and R's melt(), where the first item changes fastest. */
static bool starts_down_a_column(const inq_table_cell *first, const inq_table_cell *second)
{
    return inq_cells_are_equal(first[0], first[1]) && inq_cell_is_among(first[2], "0 0.0") &&
           inq_cells_are_equal(first[1], second[1]) && !inq_cells_are_equal(first[0], second[0]);
}

/* R's write.table() of items with numbers for names. */
static bool is_matrix_without_corner(const inq_table_start *table)
{
    const inq_row_start *header = table->rows, *first = header + 1, *second = header + 2;
    return table->size > 2 && header->width + 1 == first->width &&
           inq_cells_are_equal(header->cells[0], first->cells[0]) &&
           inq_cells_are_equal(header->cells[1], second->cells[0]);
}

/* Unlike the rows of any other table, pairs name the same item again. */
bool inq_is_pair_list(const inq_reading *reading, const char *head)
{
    (void)reading;
    inq_table_start table;
    inq_table_look(head, &table);
    if (table.size == 0 || is_matrix_without_corner(&table))
        return false;
    drop_row_numbers(&table);
    const size_t start = table.size > 1 && !inq_cell_is_numeric(table.rows->cells[2]);
    const size_t end = table.size - (table.is_cut && table.size > start + 2);
    const inq_table_cell *first = table.rows[start].cells, *second = table.rows[start + 1].cells;
    bool has_fraction = false, is_chained = false; /* a second name is also a first */
    size_t fitting = 0, named = 0, repeated = 0;
    for (const inq_row_start *row = table.rows + start; row < table.rows + end; row++) {
        if (row->width != table.rows[end - 1].width || !row->cells[1].size ||
            !(inq_cell_is_numeric(row->cells[2]) || inq_cell_is_among(row->cells[2], "NA NaN")))
            continue;
        fitting++;
        named += is_name(row->cells[1]);
        has_fraction |= row->fractions > 0;
        bool repeats = false;
        for (const inq_row_start *other = table.rows + start; other < table.rows + end; other++) {
            repeats |= other < row && inq_cells_are_equal(other->cells[0], row->cells[0]);
            is_chained |=
                is_name(row->cells[1]) && inq_cells_are_equal(other->cells[0], row->cells[1]);
        }
        repeated += repeats;
    }
    if (3 * fitting <= 2 * (end - start)) /* a few bad lines are for the reader to name */
        return false;
    const inq_row_start *last = &table.rows[end - 1];
    const bool is_narrow = last->width == 3 || (last->width <= WIDEST_NUMBERED && has_fraction);

    /* Profiles have words for missing loci, and may list a sample twice by mistake. */
    if (start && inq_starts_typing_header(table.rows->cells[0]) && !is_chained)
        return false;
    if (named)
        return is_chained || is_narrow || (2 * named > fitting && 3 * repeated >= fitting);

    /* A matrix without the names of its rows can repeat a number in its first column. */
    const bool repeats = repeated || (end > start + 1 && starts_down_a_column(first, second));
    return repeats && is_narrow && inq_cell_is_numeric(last->cells[0]) &&
           !(end - start == last->width && inq_cells_are_equal(first[0], second[1]) &&
             inq_cells_are_equal(first[1], second[0]));
}

typedef struct {
    const inq_reading *reading;
    inq_input *input;
    inq_pair_list *list;
    char delimiter;
    size_t rows;
    INQ_ARRAY(char *) words; /* of a row */
    size_t header_width;     /* 0 without a header */
    size_t skipped;          /* columns before the names */
    size_t column;           /* of the distance, counted from the first name */
    uint64_t listed;         /* pairs of different items */
    double largest;
} pair_reader;

static void pair_reader_clear(pair_reader *r)
{
    inq_free(r->words.at);
}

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

/* A header's third word starts with a letter, and holds no fraction. */
static bool is_heading(const char *word)
{
    double number;
    return g_ascii_isalpha(*word) && !strstr(word, "0.") && !inq_matrix_parse(word, true, &number);
}

static void read_header(pair_reader *r, char *const *words, size_t width)
{
    r->header_width = width;
    for (size_t column = width; column-- > 2;)
        if (inq_word_is_among(words[column], distance_headings))
            r->column = column;
    if (width > 3)
        inq_input_add_note(r->input, "%s: took the distances from the column '%.100s'",
                           inq_source_name(r->reading->source), words[r->column]);
}

static inq_status read_row(void *context, char *const *cells, size_t size)
{
    pair_reader *r = context;
    inq_source *source = r->reading->source;
    INQ_TRY(inq_reading_advance_by_line(r->reading));
    r->words.size = 0;
    for (size_t i = 0; i < size; i++)
        if (*cells[i] || r->delimiter != ' ')
            INQ_TRY(INQ_PUSH(r->words, cells[i]));
    while (!*INQ_LAST(r->words))
        r->words.size--;
    char *const *words = r->words.at;
    size_t width = r->words.size;
    const bool is_title = r->rows == 0 && (width < 2 || !*words[1]);
    if (is_title || g_str_has_prefix(cells[0], "##"))
        return INQ_OK;
    r->rows++;
    if (r->rows == 1)
        r->skipped = !*words[0] && width > 3 && is_heading(words[3]);
    else if (r->rows == 2 && r->header_width && width == r->header_width + 1)
        r->skipped |= is_name(inq_cell_of(words[2])) && !is_name(inq_cell_of(words[0]));
    words += r->skipped;
    width -= r->skipped;
    if (width <= r->column || !*words[0] || !*words[1] || !*words[r->column])
        return INQ_SOURCE_FAIL(source, "a line needs two names and their distance");
    if (r->rows == 1 && is_heading(words[2])) {
        read_header(r, words, width);
        return INQ_OK;
    }
    double distance;
    if (!inq_matrix_parse(words[r->column], r->delimiter != ',', &distance))
        return INQ_SOURCE_FAIL(source, "the distance '%.100s' is no number", words[r->column]);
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
    INQ_AUTO_CLEAR(pair_reader_clear)
    pair_reader r = {.reading = reading, .input = input, .column = 2};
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
