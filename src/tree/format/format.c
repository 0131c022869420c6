#include "tree/format/format.h"

#include "io/format.h"

inq_status inq_tree_read(inq_source *source, const char *format, inq_tree **tree)
{
    static const struct {
        const char *name;
        inq_status (*read)(inq_source *source, inq_tree *tree);
    } readers[] = {{"newick", inq_newick_read}};
    *tree = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(readers, format, "trees are read from", &row));
    g_autoptr(inq_tree) read = NULL;
    INQ_TRY(INQ_NEW(read, 1));
    INQ_TRY(inq_names_new(&read->names));
    INQ_TRY(readers[row].read(source, read));
    *tree = g_steal_pointer(&read);
    return INQ_OK;
}

inq_status inq_tree_write(const inq_tree *tree, const char *format, char **text)
{
    static const struct {
        const char *name;
        void (*write)(const inq_tree *tree, inq_text *text);
    } writers[] = {{"newick", inq_newick_write}, {"json", inq_tree_write_json}};
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "trees are written as", &row));
    inq_text written = {0};
    writers[row].write(tree, &written);
    return inq_text_finish(&written, text);
}
