// A Boolean network, in the layers of a circuit. Edges that close a loop run back up.
/* global code, counted, layeredView, link, links, percent */

// Each wire comes after its inputs, except along the edges that a depth-first walk finds to close a
// loop. The walk goes downstream, from the wires with the fewest inputs.
function orderWithFeedback(rules) {
  const readers = new Map(rules.map((rule) => [rule.name, []]));
  for (const rule of rules) for (const { name } of rule.inputs) readers.get(name).push(rule);
  const [seen, finished] = [new Set(), []];
  const visit = (rule) => {
    if (seen.has(rule)) return;
    seen.add(rule);
    readers.get(rule.name).forEach(visit);
    finished.push(rule);
  };
  [...rules].sort((a, b) => a.inputs.length - b.inputs.length).forEach(visit);
  return finished.reverse();
}

function geneView(rules) {
  const ordered = orderWithFeedback(rules);
  const names = ordered.map((rule) => rule.name);
  const number = new Map(names.map((name, i) => [name, i]));
  const edges = ordered.flatMap((rule, to) =>
    rule.inputs.map(({ name, sign, doubtful }) => ({
      from: number.get(name),
      to,
      colour: sign === "activates" ? "faint" : "warning",
      dashed: doubtful,
    })),
  );
  const doubtful = edges.filter((edge) => edge.dashed).length;
  const mixed = rules.some((rule) => rule.inputs.some(({ sign }) => sign === "both"));
  const legend = () => [
    { text: "Edges leave a wire at its bottom, and enter one at its top." },
    { shape: "line", colour: "faint", text: "Activates" },
    { shape: "line", colour: "warning", text: mixed ? "Inhibits, or does both" : "Inhibits" },
    ...(doubtful ? [{ shape: "dashed", colour: "faint", text: `In doubt: ${doubtful}` }] : []),
  ];
  const caption = `${counted(names.length, "wire")} and ${counted(edges.length, "edge")}.`;
  return { ...layeredView(names, edges, null), caption, legend };
}

function geneContent(report) {
  const { result, forecasts = [], misfit_wires: misfits = [], unread_wires: unread = [] } = report;
  const edges = result.rules.flatMap((rule) =>
    rule.inputs.map((input) => ({ ...input, target: rule.name })),
  );
  const edgeRow = ({ name, sign, target, firmness, doubtful }) => [
    link(name),
    ` ${sign === "both" ? "regulates" : sign} `,
    link(target),
    `: firmness ${percent(firmness)}${doubtful ? ", in doubt" : ""}`,
  ];
  const predicted = forecasts.map(
    (f) =>
      `${f.round ? `Round ${f.round}` : "Held back"}: ${percent(
        f.right,
        f.readings,
      )} of readings, ` + `${percent(f.changes_right, f.changes)} of changes`,
  );
  const doubts = edges.filter((edge) => edge.doubtful).sort((a, b) => a.firmness - b.firmness);
  return {
    names: result.rules.map((rule) => rule.name),
    views: [["Network", () => geneView(result.rules)]],
    lists: [
      ["Predicted before the answers", predicted],
      ["Fitted badly", misfits.length ? [links(misfits)] : []],
      ["Never read", unread.length ? [links(unread)] : []],
      [`${counted(doubts.length, "edge")} in doubt`, doubts.map(edgeRow)],
      ["Known edges that no experiment needs", report.unused_edges || []],
      ["Rules", result.rules.map(({ name, rule }) => [link(name), ` = ${rule}`])],
    ],
    details: (wire) => [
      code(`${wire} = ${result.rules.find(({ name }) => name === wire).rule}`),
      ...edges.filter((edge) => edge.target === wire).map(edgeRow),
      ...edges.filter((edge) => edge.name === wire && edge.target !== wire).map(edgeRow),
    ],
  };
}
