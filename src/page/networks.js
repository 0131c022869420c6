// Conflicts and graphs. Both are groups of names, each with a style and a row that tells of it.
/* global code, counted, link, links, networkViews, percent, rounded */

const STYLES = {
  plain: { colour: "faint" },
  untested: { colour: "changed", dashed: true, text: "Untested" },
  doubtful: { colour: "added", dashed: true, text: "In doubt" },
  added: { colour: "added", text: "Added" },
  removed: { colour: "warning", dashed: true, text: "Removed" },
  reweighted: { colour: "changed", text: "Reweighted" },
};

const groupKey = (names) => JSON.stringify([...new Set(names)].sort());

const chanceOf = (probabilities, i) =>
  probabilities ? ` (${percent(probabilities[i])} likely)` : "";

// Of pooled tests: gives the findings that are in doubt their style, and returns all in doubt.
function weighDoubts(groups, { doubtful = [] }) {
  const keys = new Set(doubtful.map(({ items }) => groupKey(items)));
  for (const group of doubtful.length ? groups : [])
    if (keys.has(groupKey(group.names))) group.style = STYLES.doubtful;
  return doubtful.map(({ items, probability, found }) => ({
    names: items,
    style: STYLES.doubtful,
    isLeftOut: !found,
    row: [
      ...links(items, " + "),
      `: ${percent(probability)} likely${found ? "" : ", and left out"}`,
    ],
  }));
}

const rowsOf = (groups) => groups.map(({ row }) => row);

// Gives each name the groups that hold it.
function indexByName(groups) {
  const index = new Map();
  for (const group of groups)
    for (const name of new Set(group.names)) {
      if (!index.has(name)) index.set(name, []);
      index.get(name).push(group);
    }
  return (name) => index.get(name) || [];
}

function conflictsContent({ result, reproduce = [], drop_confirmed: isConfirmed }) {
  const { items, drop, witnesses = [], passing = [], heaviest = [] } = result;
  const conflicts = result.conflicts.map((names, i) => ({
    names,
    style: STYLES.plain,
    row: [
      ...links(names, " + "),
      (names.length === 1 ? " fails alone" : "") + chanceOf(result.probabilities, i),
      code(reproduce[i] || witnesses[i]?.join(" ")),
    ],
  }));
  const doubts = weighDoubts(conflicts, result);
  const leftOut = doubts.filter((group) => group.isLeftOut);
  const told = (words) => (names) => ({ names, row: [...links(names, " + "), words] });
  const untested = result.untested
    .map(told(" is untested"))
    .map((group) => ({ ...group, style: STYLES.untested }));
  const implied = (result.implied || []).map(told(" never comes without a conflict"));
  const needs = result.needs.map((names) => ({ names, row: links(names, " is assumed to need ") }));
  const masking = result.masking.map(({ conflict, passes_with: mask }) => ({
    names: [...conflict, ...mask],
    row: [...links(conflict, " + "), " fails, but passes beside ", ...links(mask, " + ")],
  }));

  const drawn = [...conflicts, ...untested, ...leftOut];
  const involved = new Set(result.conflicts.flat()).size;
  const [conflictsOf, othersOf] = [
    conflicts,
    [...untested, ...leftOut, ...implied, ...needs, ...masking],
  ].map(indexByName);
  const marked = new Set(drop);
  const names = drawn.length ? [...new Set(drawn.flatMap((group) => group.names))] : items;
  return {
    names: items,
    views: networkViews(names, drawn, {
      marked,
      words: {
        marked: "To drop",
        ring: "Fails alone",
        hub: "Three or more fail together",
        edge: "Fail together",
      },
      caption: involved
        ? `${involved.toLocaleString("en")} of ${counted(items.length, "item")} ${
            involved === 1 ? "is" : "are"
          } in a conflict.`
        : `No conflict was found among ${counted(items.length, "item")}.`,
    }),
    lists: [
      [
        `Drop ${counted(drop.length, "item")}${isConfirmed ? ", and the rest pass" : ""}`,
        drop.length ? [links(drop)] : [],
      ],
      ["Untested, since the black box cannot tell", rowsOf(untested)],
      ["In doubt", rowsOf(doubts)],
      [counted(conflicts.length, "conflict"), rowsOf(conflicts)],
      ["Masking", rowsOf(masking)],
      ["Assumed", rowsOf(needs)],
      ["Implied", rowsOf(implied)],
      ["This passes", passing.length ? [links(passing, " ")] : []],
      [
        `Counting most towards a limit of ${result.size_limit} items`,
        heaviest.length ? [links(heaviest)] : [],
      ],
    ],
    details: (name) => [
      conflictsOf(name).length
        ? `In ${counted(conflictsOf(name).length, "conflict")}${
            marked.has(name) ? ", and to be dropped" : ""
          }`
        : "In no conflict that was found",
      ...rowsOf([...conflictsOf(name), ...othersOf(name)]),
    ],
  };
}

function graphContent({ result, changed_edges: changed = [] }) {
  const { vertices, probabilities } = result;
  const isWeighted =
    result.edges.some((edge) => edge[2] !== 1) ||
    changed.some(({ before }) => before && before !== 1);
  const weight = (value) => (isWeighted ? ` (weight ${rounded(value, 10)})` : "");
  const changes = changed.map(({ ends, before, after }) => {
    const kind = !before ? "added" : !after ? "removed" : "reweighted";
    const note =
      before && after
        ? `: reweighted from ${before} to ${after}`
        : `${weight(before || after)}: ${kind}`;
    return { names: ends, style: STYLES[kind], note, row: [...links(ends, " – "), note] };
  });
  const changeOf = new Map(changes.map((change) => [groupKey(change.names), change]));
  const edges = result.edges.map(([a, b, value], i) => {
    const plain = {
      names: [a, b],
      style: STYLES.plain,
      note: weight(value) + chanceOf(probabilities, i),
    };
    return (changes.length && changeOf.get(groupKey([a, b]))) || plain;
  });
  const doubts = weighDoubts(edges, result);
  const leftOut = doubts.filter((group) => group.isLeftOut);
  const ofStyle = (style) => changes.filter((change) => change.style === style);
  const [edgesOf, absentOf] = [edges, [...ofStyle(STYLES.removed), ...leftOut]].map(indexByName);
  const drawn = [...edges, ...ofStyle(STYLES.removed), ...leftOut];
  drawn.sort((a, b) => Boolean(a.style.text) - Boolean(b.style.text)); // what stands out comes on top
  return {
    names: vertices,
    views: networkViews(vertices, drawn, {
      words: { ring: "Has a loop", edge: "Edge" },
      caption: `${counted(vertices.length, "vertex", "vertices")} and ${counted(
        edges.length,
        "edge",
      )}.`,
    }),
    lists: [
      ...["added", "removed", "reweighted"].map((kind) => {
        const rows = rowsOf(ofStyle(STYLES[kind]));
        return [`${counted(rows.length, "edge")} ${kind}`, rows];
      }),
      ["In doubt", rowsOf(doubts)],
    ],
    details: (name) => [
      counted(edgesOf(name).length, "edge"),
      ...edgesOf(name).map(({ names: [a, b], note }) => [
        a === b ? "itself" : link(a === name ? b : a),
        note,
      ]),
      ...rowsOf(absentOf(name)),
    ],
  };
}
