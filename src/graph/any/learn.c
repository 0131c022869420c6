/* Edge detection is the job of the conflicts learner, which this build lacks. */
#include "graph/methods.h"

inq_status inq_learn_by_even_odds(inq_probe *probe, inq_edge_list *edges)
{
    (void)probe, (void)edges;
    return INQ_FAIL(INQ_BAD_INPUT, "edge detection has only the method 'pairs' in this build");
}

inq_status inq_learn_by_colouring(inq_probe *probe, inq_edge_list *edges)
{
    return inq_learn_by_even_odds(probe, edges);
}

inq_status inq_learn_by_detection(inq_probe *probe, const inq_graph *known, inq_edge_list *edges)
{
    (void)known;
    return inq_learn_by_even_odds(probe, edges);
}
