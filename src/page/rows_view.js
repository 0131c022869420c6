// Rows, one unit apart, for results that are sequences. A row has a `name` that can be selected, or
// else a `text`. It may have a `lead` before that, a `colour`, a `band` behind it, a `note` after it,
// and draw(surface, y), which paints between 0 and 1 to the right of the widest name.
/* global widest */

function rowsView(rows, { caption, legend = [] }) {
  const firstRow = new Map();
  rows.forEach(({ name }, i) => name !== undefined && !firstRow.has(name) && firstRow.set(name, i));
  const names = [...firstRow.keys()];
  const number = new Map(names.map((name, i) => [name, i]));
  const hasChart = rows.some((row) => row.draw);
  const indent = 16 + widest(rows.map(({ lead }) => (lead ? `${lead}   ` : "")));
  const notes = widest(rows.map(({ note = "" }) => note));
  const mostOf = ({ isFigure, width }) =>
    isFigure || !hasChart ? Infinity : width < 500 ? 16 : 48;
  const labelsOf = (surface) =>
    widest(
      rows.map(({ name, text }) => name || text || ""),
      mostOf(surface),
    );

  function draw(surface) {
    const shift = surface.left - surface.margins[0];
    const step = Math.ceil(13 / surface.scale);
    rows.forEach(({ name, text, lead, colour, band, note, draw: drawRow }, i) => {
      const y = surface.y(i + 0.5);
      if (y < -surface.scale || y > surface.height + surface.scale) return;
      if (band) surface.box(band, 0, y - surface.scale / 2, surface.width, surface.scale);
      if (drawRow) drawRow(surface, y);
      if (i % step && !(name !== undefined && number.get(name) === surface.highlighted)) return;
      if (lead) surface.write(lead, shift + indent - 10, y, { align: "right", colour: "faint" });
      const right =
        name === undefined
          ? surface.write(text || "", shift + indent, y, { colour: colour || "faint" })[1]
          : surface.label(number.get(name), shift + indent, y, { colour, most: mostOf(surface) });
      if (note) surface.write(note, (drawRow ? surface.x(1) : right) + 14, y, { colour: "faint" });
    });
  }

  // Without a chart, all of a row lies in the right margin, so that panning reaches its end.
  const margins = (surface) =>
    hasChart
      ? [indent + labelsOf(surface) + 20, 8, notes + 28, 8]
      : [0, 8, indent + labelsOf(surface) + notes + 28, 8];

  return {
    ...{ names, draw, margins, caption },
    points: names.map((name) => [0, firstRow.get(name) + 0.5]),
    pick: (surface, _x, y) => {
      const name = rows[Math.floor((y - surface.top) / surface.scale)]?.name;
      return name === undefined ? -1 : number.get(name);
    },
    span: () => [0, 1],
    legend: () => legend,
    width: 1,
    height: Math.max(rows.length, 1),
    readableScale: 18,
    figureWidth: hasChart ? 320 : 1,
    isText: true,
  };
}
