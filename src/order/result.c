#include "order/result.h"

#include "io/format.h"
#include "io/quote.h"

const char *const inq_order_role_names[] = {[INQ_ORDER_VICTIM] = "victim",
                                            [INQ_ORDER_BRITTLE] = "brittle",
                                            [INQ_ORDER_FAILING] = "failing",
                                            [INQ_ORDER_FLAKY] = "flaky",
                                            [INQ_ORDER_LASTING] = "lasting",
                                            [INQ_ORDER_UNEXPLAINED] = "unexplained",
                                            NULL};

inq_status inq_order_new(const inq_names *names, inq_order **order)
{
    *order = NULL;
    g_autoptr(inq_order) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    INQ_TRY(inq_names_copy(names, &made->names));
    *order = g_steal_pointer(&made);
    return INQ_OK;
}

void inq_order_free(inq_order *order)
{
    if (!order)
        return;
    inq_names_free(order->names);
    INQ_FREE(order->entries.at, order->items.at, order);
}

inq_status inq_order_add(inq_order *order, inq_order_role role, const uint32_t *items, size_t size)
{
    INQ_TRY(INQ_APPEND(order->items, items, size));
    return INQ_PUSH(order->entries, (inq_order_entry){role, order->items.size - size, size});
}

uint32_t inq_order_size(const inq_order *order)
{
    return (uint32_t)order->entries.size;
}

inq_order_finding inq_order_at(const inq_order *order, uint32_t index)
{
    const inq_order_entry entry = order->entries.at[index];
    return (inq_order_finding){entry.role, order->items.at + entry.first, entry.size};
}

inq_order_evidence inq_order_shown(const inq_order *order)
{
    return order->evidence;
}

/* ---- Writing ---- */

static void write_names(const inq_order *order, const char *between, inq_text *text)
{
    for (uint32_t i = 0; i < inq_order_size(order); i++) {
        const inq_order_finding found = inq_order_at(order, i);
        for (size_t k = 0; k < found.size; k++) {
            inq_text_add(text, inq_names_at(order->names, found.items[k]));
            inq_text_add(text, k + 1 < found.size ? between : "\n");
        }
    }
}

static void write_json(const inq_order *order, inq_text *text)
{
    inq_text_add(text, "{\"findings\": [");
    for (uint32_t i = 0; i < inq_order_size(order); i++) {
        const inq_order_finding found = inq_order_at(order, i);
        inq_text_format(text, "%s\n {\"role\": \"%s\", \"item\": ", i ? "," : "",
                        inq_order_role_names[found.role]);
        inq_quote_json(text, inq_names_at(order->names, found.items[found.size - 1]));
        inq_text_add(text, ", \"after\": ");
        inq_quote_json_names(text, order->names, found.items, found.size - 1);
        inq_text_add_char(text, '}');
    }
    inq_text_add(text, "]}\n");
}

inq_status inq_order_write(const inq_order *order, const char *format, char **text)
{
    static const struct {
        const char *name, *between;
    } formats[] = {{"tsv", "\t"}, {"lines", "\n"}, {"json", NULL}};
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(formats, format, "sequences are written as", &row));
    inq_text written = {0};
    if (formats[row].between)
        write_names(order, formats[row].between, &written);
    else
        write_json(order, &written);
    return inq_text_finish(&written, text);
}
