// Components, or groups of records, as discs of dots. Their edges are not known, so none are drawn.
/* global clamp, counted, labelSparsely, link, links, packInRows, percent, widest */

function partitionView(components, doubtful, caption) {
  const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
  const names = components.flat();
  const discs = components.map(({ length }) => {
    const radius = 0.6 * Math.sqrt(length) + 0.1;
    return { length, radius, width: 2 * radius, height: 2 * radius };
  });
  const extent = packInRows(discs, 0.3, 0.3, 1.7);
  const points = discs.flatMap(({ left, top, radius, length }) =>
    Array.from({ length }, (_, i) => {
      const offset = length > 1 ? 0.55 * Math.sqrt(i + 0.5) : 0;
      const [x, y] = [offset * Math.cos(i * GOLDEN_ANGLE), offset * Math.sin(i * GOLDEN_ANGLE)];
      return [left + radius + x, top + radius + y];
    }),
  );

  function draw(surface) {
    const { scale } = surface;
    for (const { left, top, radius } of discs)
      surface.dot("ground", surface.x(left + radius), surface.y(top + radius), radius * scale);
    names.forEach((name, i) =>
      surface.dot(
        doubtful.has(name) ? "warning" : "accent",
        ...surface.pixelOf(i),
        clamp(scale / 5, 1, 5),
      ),
    );
    labelSparsely(surface, [], scale > 28 ? names.keys() : [], () => "ink");
  }

  return {
    ...{ ...extent, names, points, draw, caption },
    readableScale: 60,
    figureScale: clamp(widest(names), 60, 200),
    margins: () => [24, 16, 24, 16],
    legend: () =>
      doubtful.size ? [{ shape: "dot", colour: "warning", text: "In a doubtful pair" }] : [],
  };
}

function partitionContent({ result, records = {} }) {
  const { doubtful = [] } = result;
  const [member, whole] = result.doubtful
    ? [["record"], "group"]
    : [["vertex", "vertices"], "component"];
  const components = [...result.components].sort((a, b) => b.length - a.length);
  const componentOf = new Map(components.flatMap((names) => names.map((name) => [name, names])));
  const texts = new Map(Object.entries(records));
  const names = components.flat();
  const record = (name) => [link(name), texts.has(name) ? `: ${texts.get(name)}` : ""];
  const onLines = (group) => group.flatMap((name, i) => [i ? "\n" : "", ...record(name)]);
  const doubtRow = ({ items, grouped, chance }) => [
    `${grouped ? "Grouped" : "Kept apart"}, and ${percent(chance)} likely to be one thing:\n`,
    ...onLines(items),
  ];
  const shared = components.filter(({ length }) => length > 1);
  const alone = components.filter(({ length }) => length === 1).flat();
  const caption = `${counted(names.length, ...member)} in ${counted(components.length, whole)}.`;
  return {
    names,
    views: [
      [
        "Groups",
        () => partitionView(components, new Set(doubtful.flatMap(({ items }) => items)), caption),
      ],
    ],
    lists: [
      [counted(doubtful.length, "doubtful pair"), doubtful.map(doubtRow)],
      [
        `${counted(shared.length, whole)} of two or more`,
        shared.map((group) => (texts.size ? onLines : links)(group)),
      ],
      [`${counted(alone.length, ...member)} alone`, alone.length ? [links(alone)] : []],
    ],
    details: (name) => {
      const group = componentOf.get(name);
      return [
        `In a ${whole} of ${group.length.toLocaleString("en")}`,
        ...(texts.size ? group.map(record) : [links(group)]),
        ...doubtful.filter(({ items }) => items.includes(name)).map(doubtRow),
      ];
    },
  };
}
