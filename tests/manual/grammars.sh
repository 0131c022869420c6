# shellcheck shell=bash
cat >want.grammar <<'END'
start S
S[]     -> want(boy(?x), Act[?x])
Act[?x] -> go(?x)
Act[?x] -> try(?x, Act[?x])
Act[?x] -> Act[?x] & Act[?x]
END
cat >corpus.amr <<'END'
(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))

(w / want-01 :ARG0 (b / boy) :ARG1 (t / try-01 :ARG0 b :ARG1 (g / go-02 :ARG0 b)))
END
head -1 corpus.amr >new.amr
cp examples/json-schema/job.grammar json.grammar
