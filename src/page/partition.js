// Components as discs of dots. Their edges are not known, so none are drawn.
/* global counted, labelSparsely */

function partitionView(components, viewport) {
  const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
  const radiusOf = (count) => 0.6 * Math.sqrt(count) + 0.1;
  const area = components.reduce(
    (sum, members) => sum + (2 * radiusOf(members.length) + 0.3) ** 2,
    0,
  );
  const [names, points, discs] = [components.flat(), [], []];
  let [left, top, width, height] = [0, 0, 1, 0];
  for (const { length } of components) {
    const radius = radiusOf(length);
    if (left > 0 && left + 2 * radius > Math.sqrt(1.7 * area)) [left, top] = [0, height + 0.3];
    const [x, y] = [left + radius, top + radius];
    discs.push({ x, y, radius });
    for (let i = 0; i < length; i++) {
      const offset = length > 1 ? 0.55 * Math.sqrt(i + 0.5) : 0;
      points.push([
        x + offset * Math.cos(i * GOLDEN_ANGLE),
        y + offset * Math.sin(i * GOLDEN_ANGLE),
        length,
      ]);
    }
    [width, height] = [Math.max(width, x + radius), Math.max(height, y + radius)];
    left += 2 * radius + 0.3;
  }
  const pixelOf = (i) => [viewport.x(points[i][0]), viewport.y(points[i][1])];

  function draw() {
    const disc = (x, y, radius) => {
      if (!viewport.isVisible(x, y, radius)) return;
      viewport.ctx.beginPath();
      viewport.ctx.arc(x, y, radius, 0, 2 * Math.PI);
      viewport.ctx.fill();
    };
    viewport.ctx.fillStyle = viewport.colour("ground");
    discs.forEach(({ x, y, radius }) =>
      disc(viewport.x(x), viewport.y(y), radius * viewport.scale),
    );
    viewport.ctx.fillStyle = viewport.colour("accent");
    names.forEach((_, i) => disc(...pixelOf(i), Math.min(Math.max(viewport.scale / 5, 1), 5)));
    const order = new Set([
      viewport.highlighted,
      ...viewport.matches,
      ...(viewport.scale > 28 ? names.keys() : []),
    ]);
    order.delete(-1);
    labelSparsely(viewport, order, pixelOf, () => "ink");
  }

  return {
    names,
    draw,
    width,
    height: Math.max(height, 1),
    readableScale: 60,
    margins: [24, 16, 24, 16],
    caption: `${counted(names.length, "vertex", "vertices")} in ${counted(components.length, "component")}.`,
    locate: (i) => points[i],
    describe: (i) => `${names[i]}, in a component of ${points[i][2].toLocaleString("en")}`,
  };
}
