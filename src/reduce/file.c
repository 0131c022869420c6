#include <inquest/reduce.h>

const char *const inq_reduce_by_names[] = {[INQ_REDUCE_AUTO] = "auto",
                                           [INQ_REDUCE_TEXT] = "text",
                                           [INQ_REDUCE_BYTES] = "bytes",
                                           [INQ_REDUCE_HUNKS] = "hunks",
                                           NULL};
