#include <inquest/order.h>
inq_status inq_shuffle_learn(inq_oracle *oracle, const inq_names *names, const inq_shuffle_options *options, const inq_plan *plan, inq_order **order){(void)oracle;(void)names;(void)options;(void)plan;(void)order;return INQ_BAD_INPUT;}
