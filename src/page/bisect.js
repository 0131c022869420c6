// A bisection: each version that was tested, oldest first, with its runs.
/* global clamp, counted, link, links, percent, rounded, rowsView */

// Each number on one axis, with the level of its side of the step.
function measuredChart(values) {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const at = (surface, value) => surface.x(clamp((value - least) / (most - least || 1), 0, 1));
  return {
    axis: (surface, y) => {
      surface.write(rounded(least, 4), surface.x(0), y, { colour: "faint" });
      surface.write(rounded(most, 4), surface.x(1), y, { colour: "faint", align: "right" });
    },
    runs: (own) => (surface, y) => {
      surface.line("rule", 1, [surface.x(0), y], [surface.x(1), y]);
      own.forEach((value) => surface.dot("accent", at(surface, value), y, 3.5));
    },
  };
}

// A dot for each failure and a ring for each pass, in the order of the runs.
function outcomeChart(mostRuns) {
  return {
    runs: (own) => (surface, y) => {
      const gap = Math.min(14, surface.xScale / mostRuns);
      own.forEach((failed, i) =>
        failed
          ? surface.dot("warning", surface.x(0) + i * gap, y, 4.5)
          : surface.ring("accent", surface.x(0) + i * gap, y, 4),
      );
    },
  };
}

function bisectContent({ result, runs = [], item_names: listed, message }) {
  const isMeasured = "step" in result;
  const valuesOf = new Map(runs.map(({ item }) => [item, []]));
  runs.forEach(({ item, value }) => value !== null && valuesOf.get(item).push(value));
  const names = listed || [...new Set([...valuesOf.keys(), ...result.candidates])];
  const candidates = new Set(result.candidates);
  const first = isMeasured ? "the first after the step" : "the first that fails";
  const role =
    candidates.size > 1 ? `May be ${first}` : message ? `So far, ${first}` : `T${first.slice(1)}`;

  function summaryOf(name) {
    const values = valuesOf.get(name);
    if (!values) return "not tested";
    if (!values.length) return "cannot tell";
    if (!isMeasured) return `${values.filter(Boolean).length} of ${values.length} failed`;
    const sorted = [...values].sort((a, b) => a - b);
    return `median ${rounded(
      (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2,
      4,
    )}`;
  }

  const all = [...valuesOf.values()];
  const chart = isMeasured
    ? measuredChart(all.flat())
    : outcomeChart(all.reduce((most, { length }) => Math.max(most, length), 1));
  const rows = chart.axis ? [{ draw: chart.axis }] : [];
  let passedOver = 0;
  for (const name of [...names, null]) {
    const isShown = name === null || valuesOf.has(name) || candidates.has(name);
    if (isShown && passedOver) rows.push({ text: `${passedOver.toLocaleString("en")} not tested` });
    passedOver = isShown ? 0 : passedOver + 1;
    if (!isShown || name === null) continue;
    const draw = chart.runs(valuesOf.get(name) || []);
    rows.push({ name, draw, note: summaryOf(name), band: candidates.has(name) && "band" });
  }

  const legend = [
    { shape: "square", colour: "band", text: role },
    ...(isMeasured
      ? [{ shape: "dot", colour: "accent", text: "A measurement" }]
      : [
          { shape: "ring", colour: "accent", text: "A run that passed" },
          { shape: "dot", colour: "warning", text: "A run that failed" },
        ]),
  ];
  const caption = `${valuesOf.size.toLocaleString("en")} of ${counted(
    names.length,
    "version",
  )} were tested. The oldest is at the top.`;
  const tested = names.filter((name) => valuesOf.has(name));
  return {
    names,
    views: [["Runs", () => rowsView(rows, { caption, legend })]],
    lists: [
      [role, [links(result.candidates), `Probability ${percent(result.probability)}`]],
      [
        `${counted(tested.length, "version")} tested`,
        tested.map((name) => [link(name), `: ${summaryOf(name)}`]),
      ],
    ],
    details: (name) =>
      [
        candidates.has(name) && role,
        `Version ${names.indexOf(name) + 1} of ${names.length}: ${summaryOf(name)}`,
        isMeasured && valuesOf.get(name)?.join(", "),
      ].filter(Boolean),
  };
}
