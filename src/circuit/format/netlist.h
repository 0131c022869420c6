/* What every reader fills: wires in the order of their first mention, and for each a rule in
 * postfix form. Rules become gates only at the end, when every wire's values are known. */
#pragma once

#include "base/text.h"
#include "circuit/circuit.h"

typedef enum {
    INQ_STEP_MENTION, /* makes a wire an input, whether or not the rule goes on to read it */
    INQ_STEP_READ,    /* pushes a wire's value */
    INQ_STEP_NUMBER,  /* pushes a leaf */
    INQ_STEP_APPLY,   /* joins the top two by an inq_operator */
} inq_step_kind;

typedef struct {
    inq_step_kind kind;
    uint32_t operand;
} inq_step;

typedef struct {
    uint32_t values;
    uint32_t line;       /* of its definition, or until then of its first mention */
    uint32_t first, end; /* its rule's steps; an input wire has none */
    uint32_t rest;       /* its value if it is an input wire */
    bool defined, is_output;
} inq_net;

/* An instance of a part. Its ports stand for wires outside it, and its other wires get a prefix. */
typedef struct {
    inq_text prefix;
    inq_table ports;
    inq_indices wires; /* of each port */
} inq_netlist_scope;

typedef struct {
    inq_source *source;
    uint32_t line; /* the one being read */
    inq_circuit_reading reading;
    bool keeps_feedback;  /* the gates are all that is wanted */
    bool is_gene_network; /* a wire without a rule, or whose rule keeps its value, is an input */

    const inq_netlist_scope *scope; /* null at the top */
    inq_text scoped_name;
    double flat_bytes;

    inq_names *names;
    INQ_ARRAY(inq_net) nets;
    INQ_ARRAY(inq_step) steps;
    inq_indices outputs;
    inq_indices inputs; /* those listed for the wire last defined */
    inq_status status;  /* a failure to add a step sticks until the rule ends */

    inq_names *aliases;
    inq_indices aliased; /* the wire of each */
} inq_netlist;

#define INQ_NETLIST_FAIL(netlist, ...) \
    INQ_SOURCE_FAIL_AT((netlist)->source, (netlist)->line, 0, __VA_ARGS__)

/* Counts bytes that the file would have if it were flat. INQ_TOO_LARGE past the limit of a file. */
INQ_MUST_CHECK inq_status inq_netlist_charge(inq_netlist *netlist, double bytes);

/* The wire of this name or alias in the current scope, which is added if it is new. */
INQ_MUST_CHECK inq_status inq_netlist_wire(inq_netlist *netlist, const char *name, uint32_t *wire);
INQ_MUST_CHECK inq_status inq_netlist_output(inq_netlist *netlist, const char *name);

/* Lets `alias` stand for the wire of this name, which is added if it is new. */
INQ_MUST_CHECK inq_status inq_netlist_alias(inq_netlist *netlist, const char *alias,
                                            const char *name);

/* The wire that it stands for, or INQ_NONE. */
uint32_t inq_netlist_find_alias(const inq_netlist *netlist, const char *alias);

/* Starts a wire's one definition. It is an input unless steps follow, and inq_netlist_end(). */
INQ_MUST_CHECK inq_status inq_netlist_define(inq_netlist *netlist, const char *name,
                                             uint32_t *wire);
INQ_MUST_CHECK inq_status inq_netlist_end(inq_netlist *netlist, uint32_t wire);

/* Lists an input of the wire last defined. */
INQ_MUST_CHECK inq_status inq_netlist_input(inq_netlist *netlist, const char *name);

/* Defines a latch's output, which is an input wire once feedback is cut, and refused otherwise. */
INQ_MUST_CHECK inq_status inq_netlist_latch(inq_netlist *netlist, const char *name, uint32_t start);

void inq_netlist_step(inq_netlist *netlist, inq_step_kind kind, uint32_t operand);

/* Pushes whether the wire has this value. */
void inq_netlist_test(inq_netlist *netlist, uint32_t wire, uint32_t value);
void inq_netlist_negate(inq_netlist *netlist);

/* The next line, trimmed and without its comment; null after the last. Heeds the comments in which
 * our writers keep what a format cannot say. */
INQ_MUST_CHECK inq_status inq_netlist_line(inq_netlist *netlist, char **line);

static inline bool inq_is_keyword(const char *word, const char *keyword)
{
    return g_ascii_strcasecmp(word, keyword) == 0;
}

#define INQ_NO_BREAK_SPACE "\xc2\xa0" /* comes with rules pasted from a paper; read as a space */

#define INQ_NOTE_OBSERVE "# inquest: observe "
#define INQ_NOTE_ALIAS "# inquest: alias " /* then the alias, a space and the name */

INQ_MUST_CHECK inq_status inq_netlist_compile(const inq_netlist *netlist, inq_circuit **circuit);
void inq_netlist_clear(inq_netlist *netlist);
