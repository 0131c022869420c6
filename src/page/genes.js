// A Boolean network, in the layers of a circuit. Edges that close a loop run back up.
/* global counted, layeredView */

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

const percent = (part, whole = 1) => `${whole ? Math.floor((100 * part) / whole + 1e-9) : 100}%`;

function geneView({ rules }, viewport) {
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
  const caption =
    `${counted(names.length, "wire")} and ${counted(edges.length, "edge")}, flowing down. ` +
    `Orange: inhibits. ${doubtful ? `Dashed: ${doubtful} in doubt. ` : ""}Point at a wire for its rule.`;
  const describe = (i) => {
    const { name, rule, inputs } = ordered[i];
    const firmness = inputs.map((input) => `${input.name} ${percent(input.firmness)}`);
    return `${name} = ${rule}${inputs.length ? ` (firmness: ${firmness.join(", ")})` : ""}`;
  };
  return { ...layeredView(names, edges, null, viewport), caption, describe };
}

// The lists beside the picture, as headings and rows of names or of words.
function geneLists({ result, forecasts = [], misfit_wires: misfits = [] }) {
  const predicted = forecasts.map(
    (f) =>
      `${f.round ? `Round ${f.round}` : "Held back"}: ${percent(f.right, f.readings)} of readings, ` +
      `${percent(f.changes_right, f.changes)} of changes`,
  );
  const doubts = result.rules
    .flatMap((rule) => rule.inputs.map((input) => ({ ...input, target: rule.name })))
    .filter((edge) => edge.doubtful)
    .sort((a, b) => a.firmness - b.firmness)
    .map((edge) => {
      const verb = edge.sign === "both" ? "regulates" : edge.sign;
      return `${edge.name} ${verb} ${edge.target}: ${percent(edge.firmness)}`;
    });
  return [
    ["Predicted before the answers", predicted],
    ["Fitted badly", misfits.length ? [misfits] : []],
    [`${counted(doubts.length, "edge")} in doubt`, doubts],
  ].filter(([, rows]) => rows.length);
}
