// Two bits of an arithmetic unit, as a flat netlist: a + b, or a - b if `subtract` is set.
// `flag` is the carry out if `want_carry` is set, and otherwise says that the result is zero.
module alu (
    input  a0, a1, b0, b1, subtract, want_carry,
    output flag
);
    wire x0, x1, p0, p1, g0, g1, t0, t1, c1, c2, s0, s1, zero;

    xor (x0, b0, subtract);
    xor (p0, a0, x0);
    and (g0, a0, x0);
    and (t0, p0, subtract);
    or  (c1, g0, t0);
    xor (s0, p0, subtract);

    xor (x1, b1, subtract);
    xor (p1, a1, x1);
    and (g1, a1, x1);
    and (t1, p1, c1);
    or  (c2, g1, t1);
    xor (s1, p1, c1);

    nor (zero, s0, s1);
    assign flag = want_carry ? c2 : zero;
endmodule
