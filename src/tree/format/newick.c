/* Newick: (a:0.1,(b:0.2,'c d':0.3)0.95:0.4); */
#include "io/number.h"
#include "tree/format/format.h"

enum {
    MOST_NODES = 1 << 25
};

typedef struct {
    inq_source *source;
    const char *start, *at;
    inq_tree *tree;
    inq_text *word;
} newick_parser;

static inq_status fail(const newick_parser *p, const char *reason)
{
    size_t line = 1, column = 1;
    for (const char *at = p->start; at < p->at; at++, column++) {
        if (*at == '\n') {
            line++;
            column = 0;
        }
    }
    return INQ_SOURCE_FAIL_AT(p->source, line, column, "%s", reason);
}

/* Passes over white space and comments, which may nest. */
static inq_status skip_blanks(newick_parser *p)
{
    for (p->at += strspn(p->at, " \t\n"); *p->at == '['; p->at += strspn(p->at, " \t\n")) {
        const char *end = p->at + 1;
        for (size_t depth = 1; depth > 0; depth += *end++ == '[' ? 1 : (size_t)-1) {
            end += strcspn(end, "[]");
            if (!*end)
                return fail(p, "this comment is never closed; add the ]");
        }
        p->at = end;
    }
    return INQ_OK;
}

static inq_status read_quoted(newick_parser *p)
{
    const char *at = p->at + 1;
    for (; *at != '\'' || *++at == '\''; at++) {
        if (!*at)
            return fail(p, "this quotation mark is never closed; inside a name, write it twice");
        if (*at != '\n')
            inq_text_add_char(p->word, *at);
    }
    p->at = at;
    return INQ_OK;
}

/* Some programs wrap lines in the middle of a word. */
static void read_bare(newick_parser *p)
{
    for (;; p->at++) {
        size_t size = strcspn(p->at, "(),:;[\n");
        while (size && g_ascii_isspace(p->at[size - 1]))
            size--;
        inq_text_add_bytes(p->word, p->at, size);
        p->at += size;
        if (*p->at != '\n' || g_ascii_isspace(p->at[1]) || p->at[1] == '\'')
            return;
    }
}

/* Reads a name or number, perhaps an empty one, and the blanks around it. */
static inq_status read_word(newick_parser *p)
{
    inq_text_reset(p->word);
    INQ_TRY(skip_blanks(p));
    if (*p->at == '\'')
        INQ_TRY(read_quoted(p));
    else
        read_bare(p);
    INQ_TRY(p->word->status);
    return skip_blanks(p);
}

/* Reads what follows a node's children: its label and its length. */
static inq_status read_node(newick_parser *p, uint32_t index)
{
    inq_tree_node *node = &p->tree->nodes.at[index];
    INQ_TRY(read_word(p));
    double number;
    if (!inq_tree_is_leaf(p->tree, index) &&
        inq_number_parse(inq_text_string(p->word), false, &number))
        node->support = number;
    else if (p->word->size)
        INQ_TRY(inq_names_add(p->tree->names, p->word->at, &node->name));
    if (*p->at != ':')
        return INQ_OK;

    const char *colon = p->at++;
    INQ_TRY(read_word(p));
    p->tree->digits = INQ_TREE_ALL_DIGITS;
    if (inq_number_parse(inq_text_string(p->word), false, &node->length))
        return INQ_OK;
    p->at = colon;
    return fail(p, "a length must follow this colon; if it is part of a name, quote the name");
}

static inq_status add_node(newick_parser *p, uint32_t parent, uint32_t *node)
{
    *node = inq_tree_size(p->tree);
    if (*node == MOST_NODES)
        return INQ_FAIL(INQ_TOO_LARGE, "%s: more than %d nodes, the limit",
                        inq_source_name(p->source), MOST_NODES);
    INQ_TRY(INQ_PUSH(p->tree->nodes, inq_tree_node_of(parent, INQ_NONE, 0)));
    return skip_blanks(p);
}

static inq_status read_nodes(newick_parser *p)
{
    uint32_t node = INQ_NONE;
    for (;; p->at++) {
        INQ_TRY(add_node(p, node, &node));
        if (*p->at == '(')
            continue;
        INQ_TRY(read_node(p, node));
        while (*p->at == ')' && node != 0) {
            p->at++;
            node = inq_tree_parent(p->tree, node);
            INQ_TRY(read_node(p, node));
        }
        if (*p->at != ',' || node == 0)
            break;
        node = inq_tree_parent(p->tree, node);
    }
    if (node == 0 && (*p->at == ';' || (!*p->at && inq_tree_size(p->tree) > 1)))
        return INQ_OK;
    if (inq_tree_size(p->tree) == 1)
        return fail(p, "this is not a Newick tree, which looks like (a:1,b:2,c:3);");
    if (!*p->at || *p->at == ';')
        return fail(p, "the tree ends before all its parentheses close; is the file cut off?");
    return fail(p, node == 0 ? "the tree is complete here, so a semicolon must follow"
                             : "a comma or ) must come here; quote names that hold punctuation");
}

static inq_status count_further_trees(newick_parser *p)
{
    while (*p->at) {
        const bool after_tree = *p->at++ == ';';
        INQ_TRY(skip_blanks(p));
        p->tree->followers += after_tree && *p->at && *p->at != ';';
        INQ_TRY(read_word(p));
    }
    return INQ_OK;
}

inq_status inq_newick_read(inq_source *source, inq_tree *tree)
{
    char *text;
    INQ_TRY(inq_source_rest(source, &text, NULL));
    INQ_AUTO inq_text word = {0};
    newick_parser p = {.source = source, .start = text, .at = text, .tree = tree, .word = &word};
    INQ_TRY(skip_blanks(&p));
    if (!*p.at)
        return fail(&p, "the file holds no tree");
    if (g_ascii_strncasecmp(p.at, "#NEXUS", 6) == 0)
        return fail(&p, "this is NEXUS; export the tree as Newick");
    const size_t weight = strspn(p.at, "0123456789. "); /* some programs put one in front */
    if (p.at[weight] == '(')
        p.at += weight;
    INQ_TRY(read_nodes(&p));
    for (size_t node = 1; !tree->digits && node < tree->nodes.size; node++)
        tree->nodes.at[node].length = 1;
    return count_further_trees(&p);
}

/* FastTree and IQ-TREE refuse a quoted name, and ape keeps the quotes in it. So only what Newick's
 * grammar demands is quoted, although by that grammar a bare underscore stands for a space. */
static bool needs_quotes(const char *name)
{
    for (const char *at = name; *at; at++)
        if (g_ascii_iscntrl(*at) || strchr(" ()[]':;,", *at))
            return true;
    return !*name;
}

static void write_name(const char *name, inq_text *text)
{
    if (!needs_quotes(name)) {
        inq_text_add(text, name);
        return;
    }
    inq_text_add_char(text, '\'');
    for (; *name; name++) {
        if (*name == '\'')
            inq_text_add_char(text, '\'');
        inq_text_add_char(text, *name);
    }
    inq_text_add_char(text, '\'');
}

static void write_node(const inq_tree *tree, uint32_t index, inq_text *text)
{
    const inq_tree_node *node = &tree->nodes.at[index];
    if (node->name != INQ_NONE)
        write_name(inq_tree_name(tree, index), text);
    else if (!isnan(node->support))
        inq_text_add_number(text, node->support, INQ_SUPPORT_DIGITS);
    if (tree->digits && (index > 0 || node->length != 0 || tree->nodes.size == 1)) {
        inq_text_add_char(text, ':');
        inq_text_add_number(text, node->length, tree->digits);
    }
}

void inq_newick_write(const inq_tree *tree, inq_text *text)
{
    const uint32_t size = inq_tree_size(tree);
    if (size == 1) /* many readers insist on parentheses */
        inq_text_add_char(text, '(');
    for (uint32_t node = 0; node < size; node++) {
        if (!inq_tree_is_leaf(tree, node)) {
            inq_text_add_char(text, '(');
            continue;
        }
        write_node(tree, node, text);
        const uint32_t open = node + 1 < size ? inq_tree_parent(tree, node + 1) : INQ_NONE;
        for (uint32_t up = inq_tree_parent(tree, node); up != open;) {
            inq_text_add_char(text, ')');
            write_node(tree, up, text);
            up = inq_tree_parent(tree, up);
        }
        if (open != INQ_NONE)
            inq_text_add_char(text, ',');
    }
    inq_text_add(text, size == 1 ? ");\n" : ";\n");
}
