#pragma once

#include "grammar/learn/classifier.h"

/* Queues a second answer for the verdicts that gave a live rule its head: those that separate the
 * head from each other state, the dead one included. */
INQ_MUST_CHECK inq_status inq_classifier_confirm_head(inq_classifier *c, uint32_t rule);

/* Queues a second answer wherever no other test may contradict a wrong one: for the live rules'
 * heads, for the states' acceptance, and for the smallest graphs, each of which may be the only
 * member that needs some rule. The query layer asks these with its control questions. */
INQ_MUST_CHECK inq_status inq_classifier_confirm_all(inq_classifier *c);

/* Repeats the latest questions, since false states may be what took the run past a limit. */
INQ_MUST_CHECK inq_status inq_membership_confirm_latest(inq_membership *membership);
