#include "circuit/circuits.h"

#include "circuit/format/cover.h"

#include <string.h>

#define SBML(species, transitions)                                                              \
    "<sbml><model><qual:listOfQualitativeSpecies>" species "</qual:listOfQualitativeSpecies>\n" \
    "<qual:listOfTransitions>" transitions "</qual:listOfTransitions></model></sbml>"
#define SPECIES(id, more) "<qual:qualitativeSpecies qual:id='" id "' " more "/>"
#define TRANSITION(output, body)                                                     \
    "<qual:transition><qual:output qual:qualitativeSpecies='" output "'/>" body "</" \
    "qual:transition>"
#define DEFAULT(level) "<qual:defaultTerm qual:resultLevel='" level "'/>"
#define TERM(level, math) \
    "<qual:functionTerm qual:resultLevel='" level "'><math>" math "</math></qual:functionTerm>"
#define APPLY(op, operands) "<apply><" op "/>" operands "</apply>"
#define COMPARE(op, id, level) APPLY(op, "<ci> " id " </ci><cn type='integer'>" level "</cn>")

#define HALF                                                                                \
    ".model half\n.inputs x y\n.outputs s\n.names x y t\n11 1\n.names x y t s\n1-0 1\n-10 " \
    "1\n.end\n"
#define TOP(body) ".model main\n.inputs a b c d e f\n.outputs z\n" body "\n.end\n"

typedef struct {
    const char *text, *expected;
} sample;

/* Each is expected to give the wire z this formula. */
static const sample good[] = {
    {"INPUT(a)\ninput ( b ) # comment\nOUTPUT(z)\nz = nand(a,b)", "!a | !b"},
    {"INPUT(a)\nINPUT(b)\nz = XNOR(a, b)", "!a & !b | a & b"},
    {"INPUT(a)\nINPUT(b)\nz = LUT 0x2 ( a, b )", "a & !b"},
    {"z = vdd", "1"},
    {"OUTPUT(z)\nz = DFF(y)\ny = NOT(z)", "0"},
    {".model m\n.inputs a \\\n b c\n.outputs z\n.names a b c z\n11- 1\n1-1 1\n.end", "a & (b | c)"},
    {".inputs a b\n.names a b z\n00 0\n.exdc\n.names z\n1", "a | b"},
    {".inputs a\n.names z\n.names a y\n1 1", "0"},
    {".inputs a\n.latch a z re clock 1", "1"},
    {".inputs a\n.mv a, z 3 lo mid hi\n.latch a z\n.reset z\nhi", "2"},
    {".outputs z\n.names z\n1\n.names gone unused\n1 1", "1"},
    {HALF TOP(".subckt half y=b x=a s=z"), "(a | b) & !half_1.t"},
    {TOP(".subckt half x=a y=a s=z\n.cname u") HALF, "a & !u.t"},
    {TOP(".subckt pair p=a q=z") ".model pair\n.inputs p\n.outputs q\n"
                                 ".subckt half x=p y=p\n.subckt half inner x=p y=$true s=q\n" HALF,
     "(a | pair_1.$true) & !pair_1.inner.t"},
    {TOP(".mv a 3 lo mid hi\n.subckt part u v=a w=z") ".model part\n.inputs v\n.outputs w\n"
                                                      ".mv v 3 lo mid hi\n.table v w\n.default "
                                                      "0\nhi 1",
     "a=2"},
    {TOP(".subckt $_MUX_ Y=z S=c B=b A=a"), "a & !c | b & c"},
    {TOP(".subckt $_SDFFE_PP0P_ C=a D=b E=c Q=z R=d"), "0"},
    {TOP(".gate nand2 a=a b=b O=z"), "!a | !b"},
    {TOP(".gate aoi21 a=a b=b c=c O=z"), "(!a | !b) & !c"},
    {TOP(".gate AOI21_X1 A=a B1=b B2=c ZN=z"), "!a & (!b | !c)"},
    {TOP(".gate _const1_ z=z"), "1"},
    {TOP(".subckt INVX2 A=a Y=z") ".model INVX2\n.inputs A\n.outputs Y\n.blackbox\n.end", "!a"},
    {TOP(".conn a z"), "a"},
    {".inputs a b\n.mv a, z 3\n.table a b -> z\n.default 0\n(1, 2) 1 =a",
     "2 if a=2 & b; 1 if a=1 & b; else 0"},
    {".inputs a\n.mv a 4 off low mid high\n.table a z\n{low-mid} 1\n!(low,mid) 0", "a in {1,2}"},
    {"Targets, Factors\nz, (a | b | c) & !(d || e)", "(a | b | c) & !d & !e"},
    {"z, !a & b | TRUE & !!c | 0", "!a & b | c"},
    {"z, IL-2 & NF\xce\xba"
     "B",
     "IL-2 & NF\xce\xba"
     "B"},
    {"z, (z)", "0"},
    {"z, z & z", "0"},
    {"z, all(a, any(b, c))", "a & (b | c)"},
    {"z, !maj (a, b | c, 0, 1)", "!a | !b & !c"},
    {"z, sumgt(a, b, c, 2) | sumlt(d, 1)", "a & b & c | !d"},
    {"z, sumis(a, (b), 0)", "!a & !b"},
    {"z,\xc2\xa0y", "y"},
    {"z, !z", "!z@prev"},
    {SBML(SPECIES("a", "") SPECIES("z", ""),
          TRANSITION("z", DEFAULT("0") TERM("2", COMPARE("geq", "a", "2"))
                              TERM("1", COMPARE("eq", "a", "1")))),
     "2 if a=2; 1 if a=1; else 0"},
    {SBML(SPECIES("a", "qual:maxLevel='3'") SPECIES("z", ""),
          TRANSITION("z", "<qual:input qual:id='t' qual:qualitativeSpecies='a' "
                          "qual:thresholdLevel='1'/>" DEFAULT("0")
                              TERM("1", APPLY("not", APPLY("leq", "<ci>a</ci><ci>t</ci>"))))),
     "a>=2"},
    {SBML(SPECIES("z", "qual:initialLevel='1'"), ""), "1"},
    {SBML(SPECIES("z", "qual:initialLevel='2'"),
          TRANSITION("z", DEFAULT("0") TERM("1", COMPARE("eq", "z", "1"))
                              TERM("2", COMPARE("eq", "z", "2")))),
     "2"},
};

/* Each is expected to be refused with these words. */
static const sample bad[] = {
    {"", "empty"},
    {"a circuit\n", "no circuit"},
    {"INPUT(a)\nz = AND(a, b)", "text:2: 'b' is used but never defined"},
    {"INPUT(a)\nz = NOT(a)\nz = BUFF(a)", "text:3: 'z' is already defined on line 2"},
    {"INPUT(a)\nz = NOT(a, a)", "NOT cannot have 2 inputs"},
    {"INPUT(a)\nz = MAJ(a)", "unknown gate 'MAJ'"},
    {"INPUT(a)\nz = AND(a, a", "text:2: the line does not end with ')'"},
    {"OUTPUT(z)\nz = DFF(z)", "as input wires, cut the feedback"},
    {".outputs z\n.names a z\n1 1", "text:2: 'a' is used but never defined"},
    {".inputs a\n.names a z\n11 1", "text:3: expected a row"},
    {".inputs a\n.names a z\n1 1\n0 0", "all end in 1, or all in 0"},
    {".inputs a\n.subckt adder x=a", "text:2: 'adder' is neither a model in this file nor"},
    {TOP(".subckt $and A[0]=a A[1]=b B=c Y=z"), "synth or techmap"},
    {TOP(".gate nand2b A_N=a B=b Y=z"), "nor a known cell"},
    {TOP(".gate MUX2X1 A=a B=b S=c Y=z"), "nor a known cell"},
    {TOP(".gate nand3 a=a b=b O=z"), "nor a known cell"},
    {TOP(".gate aoi22 a1=a a2=b a3=c b=d O=z"), "nor a known cell"},
    {TOP(".subckt $_DFFE_PP_ C=a D=b E=c Q=z"), "cut the feedback"},
    {TOP(".subckt half x=a s=z") HALF, "'half_1.y' is used but never defined"},
    {TOP(".subckt half x=a y=b sum=z") HALF, "text:4: this model has no port 'sum'"},
    {TOP(".subckt half x=a x=b s=z") HALF, "'x' is connected twice"},
    {TOP(".subckt half x=a b") HALF, "expected PIN=WIRE, not 'b'"},
    {TOP(".subckt other") ".model other\n.subckt main", "text:7: this puts a model inside itself"},
    {HALF HALF, "text:10: a second model of this name"},
    {".inputs a\n.table a z\n1 1", "text:2: the rule of 'z' leaves some settings"},
    {".inputs a\n.table a z\n- 1\n1 0", "two values"},
    {".inputs a\n.table a z\n2 1", "text:3: '2' is not one of the 2 values of 'a'"},
    {".inputs a\n.mv a 3\n.table a z\n- =a", "gives 2, but its highest value is 1"},
    {"targets, factors\n", "no wires"},
    {"z, a\n\nz, a", "text:3: 'z' is already defined on line 1"},
    {"z, a & b\na, c\nc, !z", "feedback: z -> c -> a -> z; to have each cycle"},
    {"z, a ^ b", "expected & or | before '^ b'"},
    {"z, (a & ", "the rule ends"},
    {"z, (a", "never closed"},
    {"z, a)", "no ( before it"},
    {"z, maj(a, (b, c))", "expected ) before ', c))'"},
    {"z, sumgt(a, b)", "must be a number"},
    {"z, timeis(3)", "timeis() is not read"},
    {"z, a[-2] & b", "the time in '[-2] & b' is not read"},
    {"z, a, 0.5", "probability"},
    {"<sbml><model/></sbml>", "no qualitative species"},
    {SBML(SPECIES("z", ""), TRANSITION("z", TERM("1", COMPARE("eq", "a", "1")))), "text:2:"},
    {SBML(SPECIES("z", ""), TRANSITION("z", DEFAULT("0")) TRANSITION("z", DEFAULT("1"))),
     "already has a transition"},
    {SBML(SPECIES("z", ""), TRANSITION("z", TERM("1", APPLY("plus", "")))),
     "<plus> is out of place"},
};

static inq_status read_text(const char *text, bool cut_feedback, inq_circuit **circuit)
{
    inq_source *source;
    INQ_TRY(inq_source_from_memory("text", text, strlen(text), &source));
    const inq_circuit_reading reading = {cut_feedback ? "z" : NULL, cut_feedback};
    const inq_status status = inq_circuit_read(source, NULL, &reading, circuit);
    inq_source_free(source);
    return status;
}

static inq_status read_sample(void *context)
{
    const sample *s = context;
    inq_circuit *circuit;
    inq_text formula = {0};
    INQ_TRY(read_text(s->text, true, &circuit));
    const inq_status status = inq_formula_brief(&formula, circuit, circuit->observed);
    if (status == INQ_OK)
        assert_string_equal(inq_text_string(&formula), s->expected);
    inq_free(formula.at);
    inq_circuit_free(circuit);
    return status;
}

static void good_files_are_read_whatever_fails(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(good); i++) {
        sample s = good[i];
        test_sweep_allocations(read_sample, &s);
    }
}

static void bad_files_are_refused_with_the_reason(void **state)
{
    (void)state;
    inq_circuit *circuit;
    for (size_t i = 0; i < INQ_COUNT_OF(bad); i++)
        assert_fails(read_text(bad[i].text, false, &circuit), INQ_BAD_INPUT, bad[i].expected);
}

static inq_status round_trip(const inq_circuit *circuit, const char *format)
{
    inq_status status;
    char *text = NULL;
    inq_circuit *copy = NULL;
    inq_circuit_difference difference = {0};
    TEST_CHECK(inq_circuit_write(circuit, format, &text));
    TEST_CHECK(read_text(text, false, &copy));
    TEST_CHECK(inq_circuit_diff(circuit, copy, &difference));
    require(!difference.differ && inq_names_size(difference.names) == circuit->size);
done:
    inq_circuit_difference_clear(&difference);
    inq_circuit_free(copy);
    inq_free(text);
    return status;
}

static void what_is_written_reads_back_alike(void **state)
{
    (void)state;
    inq_random random = inq_random_from(6);
    for (uint32_t trial = 0; trial < 200; trial++) {
        const bool boolean = trial % 2;
        const test_circuit_shape shape = {12, 1 + trial / 2 % (boolean ? 7 : 3), boolean ? 2 : 5,
                                          true};
        inq_circuit *circuit = test_circuit_random(&shape, &random);
        assert_ok(round_trip(circuit, "blif-mv"));
        if (boolean) {
            assert_ok(round_trip(circuit, "blif"));
            assert_ok(round_trip(circuit, "bnet"));
        }
        inq_circuit_free(circuit);
    }
}

static inq_status write_every_format(void *circuit)
{
    const char *const formats[] = {"blif", "blif-mv", "bnet", "dot", "json"};
    for (size_t i = 0; i < INQ_COUNT_OF(formats); i++) {
        char *text = NULL;
        INQ_TRY(i < 3 ? round_trip(circuit, formats[i])
                      : inq_circuit_write(circuit, formats[i], &text));
        require(!text || strstr(text, i == 3 ? "style=dashed" : "\"presumed\":[\"a_b\"]"));
        inq_free(text);
    }
    return INQ_OK;
}

static void awkward_names_survive_whatever_fails(void **state)
{
    (void)state;
    const char *const awkward[] = {"a b", "a_b", "#1\\", "TRUE"};
    inq_names *names;
    inq_circuit *circuit;
    assert_ok(inq_names_new(&names));
    for (uint32_t i = 0, wire; i < INQ_COUNT_OF(awkward); i++)
        assert_ok(inq_names_add(names, awkward[i], &wire));
    assert_ok(inq_circuit_new(&(inq_wires){names, (uint32_t[]){2, 2, 2, 2}, 2}, &circuit));
    assert_ok(inq_circuit_set_table(circuit, 2, (uint32_t[]){0, 1, 3}, (bool[]){false, true, false},
                                    3, (uint8_t[]){0, 1, 0, 0, 1, 1, 0, 1}));
    assert_ok(inq_circuit_finish(circuit));
    test_sweep_allocations(write_every_format, circuit);
    inq_circuit_free(circuit);
    inq_names_free(names);
}

/* z, (((x0 | x1) | x2) | ...), as converters write it. */
static char *nested_rule(uint32_t terms, uint32_t inputs)
{
    inq_text text = {0};
    inq_text_add(&text, "z, ");
    for (uint32_t i = 0; i < terms; i++)
        inq_text_add_char(&text, '(');
    for (uint32_t i = 0; i < terms; i++)
        inq_text_format(&text, "%sx%u)", i ? " | " : "", i % inputs);
    char *rule;
    assert_ok(inq_text_finish(&text, &rule));
    return rule;
}

static void wide_and_deep_rules_are_read_up_to_the_limit(void **state)
{
    (void)state;
    char *rules[] = {nested_rule(100000, 5), nested_rule(1024, 1024), nested_rule(1025, 1025)};
    inq_circuit *circuit;
    for (size_t i = 0; i < 2; i++) {
        assert_ok(read_text(rules[i], false, &circuit));
        assert_ok(round_trip(circuit, "bnet"));
        inq_circuit_free(circuit);
    }
    assert_fails(read_text(rules[2], false, &circuit), INQ_TOO_LARGE, "more than 1024 inputs");
    for (size_t i = 0; i < INQ_COUNT_OF(rules); i++)
        inq_free(rules[i]);
}

/* Each model but the last has so many instances of the next. */
static inq_status read_nested_models(uint32_t depth, uint32_t instances)
{
    INQ_AUTO inq_text text = {0};
    for (uint32_t level = 1; level <= depth; level++) {
        inq_text_format(&text, ".model m%u\n.inputs a\n.names a b\n0 1\n", level);
        for (uint32_t i = 0; i < instances && level < depth; i++)
            inq_text_format(&text, ".subckt m%u a=b\n", level + 1);
    }
    g_autoptr(inq_circuit) circuit = NULL;
    return read_text(text.at, false, &circuit);
}

static void models_nest_up_to_the_limits(void **state)
{
    (void)state;
    assert_ok(read_nested_models(100, 1));
    assert_ok(read_nested_models(10, 2));
    assert_fails(read_nested_models(101, 1), INQ_TOO_LARGE, "deeper than 100");
    assert_fails(read_nested_models(90, 10), INQ_TOO_LARGE, "with its parts put in");
}

static void expect_top(const char *text, const char *observed, const char *note)
{
    g_autoptr(inq_source) source = NULL;
    g_autoptr(inq_circuit) circuit = NULL;
    assert_ok(inq_source_from_memory("text", text, strlen(text), &source));
    assert_ok(inq_circuit_read(source, NULL, NULL, &circuit));
    assert_string_equal(inq_names_at(circuit->names, circuit->observed), observed);
    assert_non_null(strstr(inq_source_note(source), note));
}

#define FLATTENED TOP(".names a b u.t\n11 1\n.names a b u.t z\n1-0 1\n-10 1")

static void of_unrelated_models_the_top_is_read(void **state)
{
    (void)state;
    expect_top(HALF FLATTENED, "s", "'half' is taken");
    expect_top(HALF ".model top\n.outputs z\n.names z", "z", "'top' is taken");
    expect_top("# Generated by Yosys 0.23\n" HALF FLATTENED, "z", "'main' is taken");
}

static inq_status compare_cut(void *context)
{
    const sample *pair = context;
    g_autoptr(inq_circuit) first = NULL;
    g_autoptr(inq_circuit) second = NULL;
    g_autoptr(inq_circuit) changed = NULL;
    INQ_TRY(read_text(pair->text, true, &first));
    INQ_TRY(read_text(pair->expected, true, &second));
    INQ_TRY(read_text("z, b & a\na, b\nb, a", true, &changed));
    INQ_AUTO_CLEAR(inq_circuit_difference_clear) inq_circuit_difference same = {0}, other = {0};
    INQ_TRY(inq_circuit_diff(first, second, &same));
    INQ_TRY(inq_circuit_diff(first, changed, &other));
    require(!same.differ && other.differ);
    return INQ_OK;
}

static void spelling_does_not_move_the_cut_in_a_comparison(void **state)
{
    (void)state;
    sample pairs[] = {
        {"z, a & b\na, b\nb, !a", "z, b & a\na, b\nb, !a"},
        {"z, a & b\na, b\nb, !a", "z, b & a | extra & !extra\na, b\nb, !a\nextra, z"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(pairs); i++)
        test_sweep_allocations(compare_cut, &pairs[i]);
}

static inq_status read_experiments(void *context)
{
    const inq_wires wires = inq_circuit_wires(context);
    const char text[] = "b=1, a=0\n\n-\n z = 1 \n";
    inq_source *source;
    inq_experiments list;
    INQ_TRY(inq_source_from_memory("text", text, strlen(text), &source));
    const inq_status status = inq_experiments_read(source, &wires, &list);
    inq_source_free(source);
    INQ_TRY(status);
    require(list.size == 3 && list.at[1].size == 0 && list.at[2].values[0] == 1);
    assert_memory_equal(list.at[0].wires, ((uint32_t[]){1, 2}), 2 * sizeof(uint32_t));
    assert_memory_equal(list.at[0].values, ((uint32_t[]){0, 1}), 2 * sizeof(uint32_t));
    inq_experiments_clear(&list);
    return INQ_OK;
}

static void experiments_are_read_whatever_fails(void **state)
{
    (void)state;
    inq_circuit *circuit = test_circuit_parse("z, a & b");
    test_sweep_allocations(read_experiments, circuit);
    inq_circuit_free(circuit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(good_files_are_read_whatever_fails),
        cmocka_unit_test(bad_files_are_refused_with_the_reason),
        cmocka_unit_test(what_is_written_reads_back_alike),
        cmocka_unit_test(awkward_names_survive_whatever_fails),
        cmocka_unit_test(wide_and_deep_rules_are_read_up_to_the_limit),
        cmocka_unit_test(models_nest_up_to_the_limits),
        cmocka_unit_test(of_unrelated_models_the_top_is_read),
        cmocka_unit_test(spelling_does_not_move_the_cut_in_a_comparison),
        cmocka_unit_test(experiments_are_read_whatever_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
