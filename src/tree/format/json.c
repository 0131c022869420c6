/* A tree as parallel arrays, which no depth can make too nested for a JSON reader. */
#include "io/quote.h"
#include "tree/format/format.h"

static void add_parent(const inq_tree *tree, uint32_t node, inq_text *text)
{
    inq_text_format(text, "%ld", node ? (long)inq_tree_parent(tree, node) : -1);
}

static void add_length(const inq_tree *tree, uint32_t node, inq_text *text)
{
    inq_text_add_number(text, inq_tree_length(tree, node), INQ_MAX(tree->digits, 1));
}

static void add_name(const inq_tree *tree, uint32_t node, inq_text *text)
{
    if (inq_tree_name(tree, node))
        inq_quote_json(text, inq_tree_name(tree, node));
    else
        inq_text_add(text, "null");
}

static void add_support(const inq_tree *tree, uint32_t node, inq_text *text)
{
    if (isnan(inq_tree_support(tree, node)))
        inq_text_add(text, "null");
    else
        inq_text_add_number(text, inq_tree_support(tree, node), INQ_SUPPORT_DIGITS);
}

void inq_tree_write_json(const inq_tree *tree, inq_text *text)
{
    static const struct {
        const char *key;
        void (*add)(const inq_tree *tree, uint32_t node, inq_text *text);
    } arrays[] = {
        {"parent", add_parent},
        {"length", add_length},
        {"name", add_name},
        {"support", add_support},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(arrays); i++) {
        inq_text_format(text, "%s\"%s\":", i ? "]," : "{", arrays[i].key);
        for (uint32_t node = 0; node < inq_tree_size(tree); node++) {
            inq_text_add_char(text, node ? ',' : '[');
            arrays[i].add(tree, node, text);
        }
    }
    inq_text_add(text, "]}\n");
}
