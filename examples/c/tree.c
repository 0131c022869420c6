/* Prints the tree of the alignment in the file named, or on standard input.
 *
 *     cc tree.c $(pkg-config --cflags --libs inquest) */
#include <inquest/tree.h>

#include <stdio.h>

int main(int count, char **arguments)
{
    inq_source *source = NULL;
    inq_alignment *alignment = NULL;
    inq_oracle *oracle = NULL;
    inq_tree *tree = NULL;
    inq_tree_summary summary;
    char *newick = NULL;

    inq_status status = inq_source_open(count > 1 ? arguments[1] : "-", &source);
    if (status == INQ_OK)
        status = inq_alignment_read(source, NULL, &alignment);
    if (status == INQ_OK)
        status = inq_oracle_from_alignment(alignment, INQ_MODEL_DEFAULT, &oracle);
    if (status == INQ_OK)
        status = inq_tree_learn(oracle, inq_alignment_names(alignment), &(inq_tree_options){0},
                                &(inq_plan){.threads = 4}, &tree, &summary);
    if (status == INQ_OK)
        status = inq_tree_write(tree, "newick", &newick);

    if (status == INQ_OK)
        fputs(newick, stdout);
    else
        fprintf(stderr, "%s\n", inq_message());
    inq_free(newick);
    inq_tree_free(tree);
    inq_oracle_free(oracle);
    inq_alignment_free(alignment);
    inq_source_free(source);
    return status != INQ_OK;
}
