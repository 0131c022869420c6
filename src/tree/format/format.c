#include "tree/format/format.h"

#include <string.h>

inq_status inq_tree_read(inq_source *source, const char *format, inq_tree **tree)
{
    *tree = NULL;
    if (format && strcmp(format, "newick") != 0)
        return INQ_FAIL(INQ_BAD_INPUT, "trees are read from newick, not from '%s'", format);
    INQ_TRY(INQ_NEW(*tree, 1));
    inq_status status = inq_names_new(&(*tree)->names);
    if (status == INQ_OK)
        status = inq_newick_read(source, *tree);
    if (status != INQ_OK) {
        inq_tree_free(*tree);
        *tree = NULL;
    }
    return status;
}

inq_status inq_tree_write(const inq_tree *tree, const char *format, char **text)
{
    *text = NULL;
    inq_text written = {0};
    if (!format || strcmp(format, "newick") == 0)
        inq_newick_write(tree, &written);
    else if (strcmp(format, "json") == 0)
        inq_tree_write_json(tree, &written);
    else
        return INQ_FAIL(INQ_BAD_INPUT, "trees are written as newick or json, not as '%s'", format);
    return inq_text_finish(&written, text);
}
