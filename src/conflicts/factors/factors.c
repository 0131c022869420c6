#include "conflicts/factors/factors.h"

#include "base/text.h"
#include "io/csv.h"

#include <string.h>

enum {
    MOST_FACTORS = 4096
};

inq_status inq_factors_new(inq_factors **factors)
{
    *factors = NULL;
    g_autoptr(inq_factors) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    INQ_TRY(inq_names_new(&made->titles));
    INQ_TRY(inq_names_new(&made->names));
    INQ_TRY(INQ_PUSH(made->starts, 0));
    *factors = g_steal_pointer(&made);
    return INQ_OK;
}

void inq_factors_free(inq_factors *factors)
{
    if (!factors)
        return;
    inq_names_free(factors->titles);
    inq_names_free(factors->names);
    INQ_FREE(factors->starts.at, factors->factor_of.at, factors);
}

static inq_status add_name(inq_names *names, const char *name)
{
    const uint32_t size = inq_names_size(names);
    uint32_t index;
    if (strpbrk(name, "\t\r\n"))
        return INQ_FAIL(INQ_BAD_INPUT, "a name cannot hold a tab or a line break");
    INQ_TRY(inq_names_add(names, name, &index));
    if (index < size)
        return INQ_FAIL(INQ_BAD_INPUT, "'%.200s' comes twice; remove or rename one", name);
    return INQ_OK;
}

inq_status inq_factors_add(inq_factors *factors, const char *name, const char *const *values,
                           size_t size)
{
    if (size == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "the factor '%.200s' has no values%s", name,
                        strpbrk(name, " ,;:=") ? "; put a tab before each" : "");
    if (factors->size == MOST_FACTORS)
        return INQ_FAIL(INQ_TOO_LARGE, "there can be at most %d factors", MOST_FACTORS);
    INQ_TRY(add_name(factors->titles, name));
    INQ_AUTO inq_text item = {0};
    for (size_t i = 0; i < size; i++) {
        inq_text_reset(&item);
        inq_text_format(&item, "%s=%s", name, values[i]);
        INQ_TRY(item.status);
        INQ_TRY(add_name(factors->names, item.at));
        INQ_TRY(INQ_PUSH(factors->factor_of, factors->size));
    }
    factors->size++;
    return INQ_PUSH(factors->starts, inq_names_size(factors->names));
}

typedef struct {
    inq_source *source;
    inq_factors *factors;
} factor_reader;

/* A spreadsheet pads the shorter rows with blank cells. */
static inq_status add_row(void *context, char *const *cells, size_t size)
{
    const factor_reader *reader = context;
    if (!*cells[0])
        return INQ_SOURCE_FAIL(reader->source, "the line must start with the factor's name");
    INQ_AUTO INQ_ARRAY(const char *) values = {0};
    for (size_t i = 1; i < size; i++)
        if (*cells[i])
            INQ_TRY(INQ_PUSH(values, cells[i]));
    const inq_status status = inq_factors_add(reader->factors, cells[0], values.at, values.size);
    return status == INQ_BAD_INPUT ? INQ_SOURCE_FAIL(reader->source, "%s", inq_message()) : status;
}

inq_status inq_factors_read(inq_source *source, inq_factors **factors)
{
    *factors = NULL;
    g_autoptr(inq_factors) read = NULL;
    INQ_TRY(inq_factors_new(&read));
    INQ_TRY(inq_csv_read(source, '\t', add_row, &(factor_reader){source, read}));
    if (read->size == 0)
        return INQ_SOURCE_FAIL_AT(source, 0, 0,
                                  "there are no factors; list one a line, with its values");
    *factors = g_steal_pointer(&read);
    return INQ_OK;
}

const inq_names *inq_factors_names(const inq_factors *factors)
{
    return factors->names;
}

uint32_t inq_factors_size(const inq_factors *factors)
{
    return factors->size;
}
