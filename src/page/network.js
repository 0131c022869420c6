// Conflicts and graphs, as a network or a matrix. `groups` are arrays of names: a pair is an edge,
// a single name is ringed, and three or more meet at a small hub. `weights`, if any, go by group.
/* global clamp, componentsOf, layOutNetwork, shorten */

function connect(names, caption, groups, weights = []) {
  const number = new Map(names.map((name, i) => [name, i]));
  const neighbours = names.map(() => []);
  const memberships = names.map(() => []);
  const alone = new Set();
  groups.forEach((group, index) => {
    const members = group.map((name) => number.get(name));
    members.forEach((member) => memberships[member].push(index));
    if (members.length === 1) alone.add(members[0]);
    if (members.length < 2) return;
    const hub = members.length === 2 ? members.pop() : neighbours.push([]) - 1;
    for (const member of members) {
      neighbours[hub].push(member);
      neighbours[member].push(hub);
    }
  });
  const describe = (i) => {
    const partners = memberships[i].slice(0, 100).map((index) => {
      const others = groups[index].filter((name) => name !== names[i]).join(" + ") || "itself";
      return weights.length ? `${others} (${weights[index]})` : others;
    });
    return partners.length ? `${names[i]}, with ${partners.join(", ")}` : names[i];
  };
  return { names, caption, neighbours, alone, describe };
}

// Writes the names that fit without overlapping: the highlighted one, those `related` to it, those
// that were found, and then the `others`.
function labelSparsely(viewport, related, others, colourOf) {
  const [CELL, LINE] = [8, 14];
  const taken = new Set();
  for (const i of new Set([viewport.highlighted, ...related, ...viewport.matches, ...others])) {
    if (i < 0) continue;
    const [x, y] = viewport.pixelOf(i);
    if (!viewport.isVisible(x, y, 0)) continue;
    const half = viewport.ctx.measureText(shorten(viewport.view.names[i], 36)).width / 2;
    const cellsAt = (middle) => {
      const cells = [];
      for (let column = Math.floor((x - half) / CELL); column * CELL < x + half; column++)
        cells.push(
          column + 4096 * Math.floor((middle - 5) / LINE),
          column + 4096 * Math.floor((middle + 5) / LINE),
        );
      return cells;
    };
    const middle = [y - 14, y + 15].find((at) => !cellsAt(at).some((cell) => taken.has(cell)));
    if (middle === undefined) continue;
    cellsAt(middle).forEach((cell) => taken.add(cell));
    viewport.label(i, x, middle, { align: "center", colour: colourOf(i), most: 36 });
  }
}

function networkView(graph, marked, viewport) {
  const { names, neighbours, alone } = graph;
  const layout = layOutNetwork(neighbours);
  const byDegree = [...names.keys()].sort((a, b) => neighbours[b].length - neighbours[a].length);
  const link = (ctx, a, b) => {
    ctx.moveTo(...viewport.pixelOf(a));
    ctx.lineTo(...viewport.pixelOf(b));
  };

  function draw() {
    const { ctx, highlighted } = viewport;
    const radius = clamp(viewport.scale / 12, 1.5, 5.5);
    ctx.globalAlpha = 0.55;
    viewport.stroke("faint", 1, () =>
      neighbours.forEach((near, a) => near.forEach((b) => a < b && link(ctx, a, b))),
    );
    ctx.globalAlpha = 1;
    const adjacent = neighbours[highlighted] || [];
    viewport.stroke("accent", 2, () => adjacent.forEach((b) => link(ctx, highlighted, b)));

    const fills = ["accent", "warning", "faint"].map((name) => viewport.colour(name));
    layout.points.forEach((_, node) => {
      const [x, y] = viewport.pixelOf(node);
      const isHub = node >= names.length;
      if (!viewport.isVisible(x, y, 10)) return;
      if (alone.has(node))
        viewport.stroke("warning", 1.5, () => ctx.arc(x, y, radius + 3, 0, 2 * Math.PI));
      ctx.fillStyle = fills[isHub ? 2 : Number(marked.has(names[node]))];
      ctx.beginPath();
      if (isHub) ctx.rect(x - 3, y - 3, 6, 6);
      else ctx.arc(x, y, radius, 0, 2 * Math.PI);
      ctx.fill();
    });
    const related = adjacent.filter((node) => node < names.length);
    const others = viewport.scale > 28 ? byDegree : byDegree.slice(0, 12);
    labelSparsely(viewport, related, others, (i) => (marked.has(names[i]) ? "warning" : "ink"));
  }

  const side = viewport.widest(names, 36) / 2 + 16;
  return { ...graph, ...layout, draw, readableScale: 90, margins: [side, 30, side, 30] };
}

function matrixView(graph, marked, viewport) {
  const { names, neighbours, alone } = graph;
  const order = componentsOf(neighbours)
    .flat()
    .filter((node) => node < names.length);
  const rank = new Int32Array(names.length);
  order.forEach((node, i) => (rank[node] = i));
  const gutter = viewport.widest(names, 28) + 14;

  function drawCells() {
    const { ctx, scale } = viewport;
    const side = Math.max(scale - (scale > 6), 1.5);
    const fill = (a, b) => ctx.fillRect(viewport.x(rank[a]), viewport.y(rank[b]), side, side);
    ctx.fillStyle = viewport.colour("ground");
    ctx.fillRect(viewport.x(0), viewport.y(0), order.length * scale, order.length * scale);
    ctx.fillStyle = viewport.colour("rule");
    for (const hub of neighbours.slice(names.length))
      hub.forEach((a) => hub.forEach((b) => a !== b && fill(a, b)));
    ctx.fillStyle = viewport.colour("accent");
    order.forEach((a) => neighbours[a].forEach((b) => b < names.length && fill(a, b)));
    ctx.fillStyle = viewport.colour("warning");
    alone.forEach((a) => fill(a, a));
  }

  function draw() {
    const { ctx } = viewport;
    const [left, top] = [Math.max(viewport.x(0), gutter), Math.max(viewport.y(0), gutter)];
    drawCells();
    ctx.clearRect(0, 0, left, viewport.height);
    ctx.clearRect(0, 0, viewport.width, top);
    for (let i = 0; i < order.length; i += Math.ceil(12 / viewport.scale)) {
      const [x, y] = [viewport.x(i + 0.5), viewport.y(i + 0.5)];
      const style = { colour: marked.has(names[order[i]]) ? "warning" : "ink", most: 28 };
      if (y > top && y < viewport.height)
        viewport.label(order[i], left - 6, y, { ...style, align: "right" });
      if (x < left || x > viewport.width) continue;
      ctx.save();
      ctx.rotate(-Math.PI / 2);
      viewport.label(order[i], 6 - top, x, style);
      ctx.restore();
    }
  }

  const size = Math.max(order.length, 1);
  const points = names.map((_, i) => [rank[i] + 0.5, rank[i] + 0.5]);
  const margins = [gutter, gutter, 12, 8];
  return { ...graph, points, draw, width: size, height: size, readableScale: 16, margins };
}
