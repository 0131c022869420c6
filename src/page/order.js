// Failures that depend on order: for each, the items in the order that shows it.
/* global code, counted, link, links, rowsView */

// What is said of a finding's last item, and of those before it.
const ROLES = {
  victim: ["fails after", "Victim", "polluter"],
  brittle: ["fails alone, and passes after", "Brittle test", "needed first"],
  failing: ["fails alone", "Failing test"],
  flaky: ["is flaky", "Flaky test"],
  lasting: ["passed at first, and has failed in every run since", "Lasting failure"],
  unexplained: ["failed for no cause that was found", "Unexplained failure"],
};

function orderContent({ result: { findings }, reproduce = [], item_names: listed }) {
  const rowOf = ({ role, item, after }, i) => [
    link(item),
    ` ${after.length ? ROLES[role][0] : ROLES[role][0].replace(/ after$/, "")}`,
    after.length ? (ROLES[role][2] ? " " : ", after ") : "",
    ...links(after, ", then "),
    code(reproduce[i]),
  ];
  const rows = findings.flatMap(({ role, item, after }, i) => [
    { text: `${ROLES[role][1]} (${i + 1} of ${findings.length})`, band: "ground", colour: "ink" },
    ...after.map((name, step) => ({ name, lead: `${step + 1}.`, note: ROLES[role][2] })),
    { name: item, lead: `${after.length + 1}.`, colour: "warning" },
  ]);
  if (!findings.length) rows.push({ text: "No order failed." });
  const caption = `${counted(findings.length, "sequence")}, each in the order in which it runs.`;
  return {
    names: listed || [...new Set(findings.flatMap(({ item, after }) => [...after, item]))],
    views: [["Sequences", () => rowsView(rows, { caption })]],
    lists: [[counted(findings.length, "finding"), findings.map(rowOf)]],
    details: (name) => {
      const own = findings.flatMap((found, i) =>
        found.item === name || found.after.includes(name) ? [rowOf(found, i)] : [],
      );
      return own.length ? own : ["In no sequence that was found"];
    },
  };
}
