// Components as discs of dots. Their edges are not known, so none are drawn.
/* global clamp, counted, labelSparsely, packInRows */

function partitionView(components, viewport) {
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
      return [left + radius + x, top + radius + y, length];
    }),
  );

  function draw() {
    const { ctx, scale } = viewport;
    const disc = (x, y, radius) => {
      if (!viewport.isVisible(x, y, radius)) return;
      ctx.beginPath();
      ctx.arc(x, y, radius, 0, 2 * Math.PI);
      ctx.fill();
    };
    ctx.fillStyle = viewport.colour("ground");
    for (const { left, top, radius } of discs)
      disc(viewport.x(left + radius), viewport.y(top + radius), radius * scale);
    ctx.fillStyle = viewport.colour("accent");
    names.forEach((_, i) => disc(...viewport.pixelOf(i), clamp(scale / 5, 1, 5)));
    labelSparsely(viewport, [], scale > 28 ? names.keys() : [], () => "ink");
  }

  return {
    ...extent,
    names,
    points,
    draw,
    readableScale: 60,
    margins: [24, 16, 24, 16],
    caption: `${counted(names.length, "vertex", "vertices")} in ${counted(components.length, "component")}.`,
    describe: (i) => `${names[i]}, in a component of ${points[i][2].toLocaleString("en")}`,
  };
}
