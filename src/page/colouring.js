// Colours for the values of a column. A colouring has a title, valueOf(name), which is "" for none,
// colourOf(name), which is null for none, and the entries of its legend.
/* global counted */

// Paul Tol's schemes, which colour-blind readers can tell apart, and steps of viridis.
const DISTINCT = [
  "#4477aa",
  "#ee6677",
  "#228833",
  "#ccbb44",
  "#66ccee",
  "#aa3377",
  "#ee7733",
  "#009988",
  "#7f5fc9",
  "#997700",
];
const ORDERED = ["#482878", "#3e5c8d", "#26828e", "#35b779", "#90d743", "#f2d321"];
const OTHER = "#aaaaaa";

const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

// Numbers and ISO dates go in ranges that hold about as many leaves each. Null for other values.
function rangesOf(values) {
  const areNumbers = values.every((value) => Number.isFinite(Number(value)));
  if (!areNumbers && !values.every((value) => /^\d{4}(-\d\d){0,2}$/.test(value))) return null;
  const sorted = [...values].sort(areNumbers ? (a, b) => a - b : inNaturalOrder);
  const [colours, ranges] = [new Map(), new Map()];
  sorted.forEach((value, rank) => {
    if (colours.has(value)) return;
    const colour = ORDERED[Math.floor((ORDERED.length * rank) / sorted.length)];
    colours.set(value, colour);
    ranges.set(colour, [(ranges.get(colour) || [value])[0], value]);
  });
  const entries = [...ranges].map(([colour, [from, to]]) => ({
    colour,
    text: from === to ? from : `${from} to ${to}`,
  }));
  return { colours, entries };
}

// The commonest values get a colour each. The rest share one, or else the colours come round again.
function categoriesOf(values, repeats) {
  const counts = new Map();
  values.forEach((value) => counts.set(value, (counts.get(value) || 0) + 1));
  const sorted = [...counts.keys()].sort(
    (a, b) => counts.get(b) - counts.get(a) || inNaturalOrder(a, b),
  );
  const common = sorted.splice(0, DISTINCT.length).sort(inNaturalOrder);
  const colours = new Map(common.map((value, i) => [value, DISTINCT[i]]));
  sorted.forEach((value, i) => colours.set(value, repeats ? DISTINCT[i % DISTINCT.length] : OTHER));
  const entries = common.map((value) => ({ colour: colours.get(value), text: value }));
  if (sorted.length && repeats)
    entries.push({ text: `and ${counted(sorted.length, "more", "more")}, in the same colours` });
  else if (sorted.length)
    entries.push({ colour: OTHER, text: counted(sorted.length, "other value") });
  return { colours, entries };
}

function makeColouring(title, names, valueOf, repeats = false) {
  const isMissing = (value) => ["", "NA", "N/A", "NaN"].includes(value);
  const all = names.map(valueOf);
  const known = all.filter((value) => !isMissing(value));
  const ranges = new Set(known).size > DISTINCT.length && rangesOf(known);
  const { colours, entries } =
    ranges || categoriesOf(ranges === false ? all.filter(Boolean) : known, repeats);
  return {
    valueOf,
    colourOf: (name) => colours.get(valueOf(name)) || null,
    legend: [
      { text: `${title}:` },
      ...entries.map((entry) => ({ shape: entry.colour && "square", ...entry })),
    ],
  };
}
