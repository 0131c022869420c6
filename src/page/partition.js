// Components as discs of dots. Their edges are not known, so none are drawn.
/* global counted, labelSparsely */

function partitionView(components, stage) {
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
      const reach = length > 1 ? 0.55 * Math.sqrt(i + 0.5) : 0;
      points.push([
        x + reach * Math.cos(i * GOLDEN_ANGLE),
        y + reach * Math.sin(i * GOLDEN_ANGLE),
        length,
      ]);
    }
    [width, height] = [Math.max(width, x + radius), Math.max(height, y + radius)];
    left += 2 * radius + 0.3;
  }
  const spot = (i) => [stage.x(points[i][0]), stage.y(points[i][1])];

  function draw() {
    const disc = (x, y, radius) => {
      if (!stage.sees(x, y, radius)) return;
      stage.pen.beginPath();
      stage.pen.arc(x, y, radius, 0, 2 * Math.PI);
      stage.pen.fill();
    };
    stage.pen.fillStyle = stage.colour("ground");
    discs.forEach(({ x, y, radius }) => disc(stage.x(x), stage.y(y), radius * stage.scale));
    stage.pen.fillStyle = stage.colour("accent");
    names.forEach((_, i) => disc(...spot(i), Math.min(Math.max(stage.scale / 5, 1), 5)));
    const order = new Set([
      stage.chosen,
      ...stage.matches,
      ...(stage.scale > 28 ? names.keys() : []),
    ]);
    order.delete(-1);
    labelSparsely(stage, order, spot, () => "ink");
  }

  return {
    names,
    draw,
    width,
    height: Math.max(height, 1),
    closeUp: 60,
    margins: [24, 16, 24, 16],
    caption: `${counted(names.length, "vertex", "vertices")} in ${counted(components.length, "component")}.`,
    locate: (i) => points[i],
    describe: (i) => `${names[i]}, in a component of ${points[i][2].toLocaleString("en")}`,
  };
}
