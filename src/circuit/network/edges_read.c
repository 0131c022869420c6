/* Signed edges. SIF has the sign between a source and its targets, and an edge list has it last,
 * unless a header says otherwise. */
#include <inquest/network.h>

#include "base/memory.h"
#include "io/csv.h"
#include "io/quote.h"

enum {
    SOURCE,
    TARGET,
    SIGN,
    ROLES
};

typedef struct {
    inq_source *source;
    const inq_names *wires;
    inq_regulations *list;
    bool has_header;
    size_t columns[ROLES]; /* SIZE_MAX for one that the header lacks */
    size_t strangers;      /* edges of other wires */
    char *stranger;        /* the first such wire */
    GRegex *activates, *inhibits;
} edge_reader;

static void reader_clear(edge_reader *r)
{
    inq_free(r->stranger);
    g_regex_unref(r->activates);
    g_regex_unref(r->inhibits);
}

static inq_sign sign_of(const edge_reader *r, const char *cell)
{
    return g_regex_match(r->activates, cell, 0, NULL)  ? INQ_ACTIVATES
           : g_regex_match(r->inhibits, cell, 0, NULL) ? INQ_INHIBITS
                                                       : INQ_EITHER_SIGN;
}

static uint32_t wire_of(const edge_reader *r, const char *cell)
{
    return inq_names_find(r->wires, inq_csv_name(cell));
}

static inq_status add_edge(edge_reader *r, const char *source, const char *target, const char *sign)
{
    const inq_regulation edge = {wire_of(r, source), wire_of(r, target), sign_of(r, sign), 1};
    if (edge.source != INQ_NONE && edge.target != INQ_NONE)
        return INQ_PUSH(*r->list, edge);
    return r->strangers++
               ? INQ_OK
               : inq_string_copy(edge.source == INQ_NONE ? source : target, &r->stranger);
}

static bool read_header(edge_reader *r, char *const *cells, size_t size)
{
    static const char *const patterns[ROLES] = {
        "^[# ]*(source|from|regulator|tf|node1|gene1)([ _.]?(node|gene|name))?$",
        "^(target|to|regulated|node2|gene2)([ _.]?(node|gene|name))?$",
        "^(sign|interaction|effect|mode|mor|type|relation|regulation)([ _.]?type)?$",
    };
    for (size_t role = 0; role < ROLES; role++) {
        r->columns[role] = SIZE_MAX;
        for (size_t i = size; i-- > 0;)
            if (g_regex_match_simple(patterns[role], cells[i], G_REGEX_RAW | G_REGEX_CASELESS, 0))
                r->columns[role] = i;
    }
    return r->columns[SOURCE] != SIZE_MAX && r->columns[TARGET] != SIZE_MAX &&
           wire_of(r, cells[r->columns[SOURCE]]) == INQ_NONE;
}

static inq_status read_plain_row(edge_reader *r, char *const *cells, size_t size)
{
    INQ_AUTO INQ_ARRAY(const char *) words = {0};
    for (size_t i = 0; i < size; i++)
        if (*cells[i])
            INQ_TRY(INQ_PUSH(words, cells[i]));
    if (words.size < 2 || *words.at[0] == '#')
        return INQ_OK;
    const bool is_list =
        words.size == 2 ||
        (wire_of(r, words.at[1]) != INQ_NONE
             ? sign_of(r, words.at[1]) == INQ_EITHER_SIGN || wire_of(r, words.at[2]) == INQ_NONE
             : sign_of(r, words.at[2]) != INQ_EITHER_SIGN && wire_of(r, words.at[2]) == INQ_NONE);
    if (is_list)
        return add_edge(r, words.at[0], words.at[1], words.size > 2 ? words.at[2] : "");
    for (size_t i = 2; i < words.size; i++)
        INQ_TRY(add_edge(r, words.at[0], words.at[i], words.at[1]));
    return INQ_OK;
}

static inq_status read_row(void *context, char *const *cells, size_t size)
{
    enum {
        LAST_HEADER_LINE = 50
    };
    edge_reader *r = context;
    if (r->has_header) {
        const char *cell[ROLES];
        for (size_t role = 0; role < ROLES; role++)
            cell[role] = r->columns[role] < size ? cells[r->columns[role]] : "";
        return add_edge(r, cell[SOURCE], cell[TARGET], cell[SIGN]);
    }
    r->has_header = r->list->size == 0 && inq_source_line_number(r->source) <= LAST_HEADER_LINE &&
                    read_header(r, cells, size);
    if (!r->has_header)
        return read_plain_row(r, cells, size);
    r->strangers = 0; /* they were a title */
    g_clear_pointer(&r->stranger, inq_free);
    return INQ_OK;
}

static inq_status read_edges(edge_reader *r)
{
    const char *head;
    INQ_TRY(inq_source_peek(r->source, &head));
    const char delimiter = inq_csv_delimiter(head);
    INQ_TRY(inq_csv_read(r->source, delimiter ? delimiter : ' ', read_row, r));
    if (r->list->size == 0)
        return INQ_SOURCE_FAIL_AT(r->source, 0, 0,
                                  "no edge joins two of the wires; expected SIF, or a source and a "
                                  "target in each row");
    if (r->strangers == 0)
        return INQ_OK;
    return INQ_SOURCE_NOTE(r->source, 0, "left out %s of other wires, such as '%.200s'",
                           INQ_COUNTED(r->strangers, "edge"), r->stranger);
}

inq_status inq_regulations_read(inq_source *source, const inq_names *wires, inq_regulations *list)
{
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_CASELESS;
    INQ_AUTO_CLEAR(reader_clear)
    edge_reader r = {
        source, wires, list,
        .activates = g_regex_new("^'?(\\+?1([.,]0+)?|\\+|-+>)$|^(activat|stimulat|posit|promot|"
                                 "induc|up-?regulat)",
                                 flags, 0, NULL),
        .inhibits = g_regex_new("^'?((-|\xe2\x88\x92)(1([.,]0+)?)?|-+\\|)$|^(inhibit|repress|negat|"
                                "suppress|inactivat|down-?regulat)",
                                flags, 0, NULL)};
    *list = (inq_regulations){0};
    const inq_status status = read_edges(&r);
    if (status != INQ_OK) {
        inq_free(list->at);
        *list = (inq_regulations){0};
    }
    return status;
}
