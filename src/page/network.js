// Conflicts and graphs, as a network or a matrix. `groups` are arrays of names: a pair is an edge,
// a single name is ringed, and three or more meet at a small hub. `weights`, if any, go by group.
/* global componentsOf, layOutNetwork, shorten */

function connect(names, groups, weights = []) {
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
  return { names, neighbours, alone, describe };
}

// Writes the names that fit without overlapping, in the order given.
function labelSparsely(stage, order, spot, colourOf) {
  const [CELL, LINE] = [8, 14];
  const taken = new Set();
  for (const i of order) {
    const [x, y] = spot(i);
    if (!stage.sees(x, y, 0)) continue;
    const half = stage.pen.measureText(shorten(stage.view.names[i], 36)).width / 2;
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
    stage.label(i, x, middle, { align: "center", colour: colourOf(i), most: 36 });
  }
}

function networkView({ names, neighbours, alone, describe }, marked, caption, stage) {
  const { points, width, height } = layOutNetwork(neighbours);
  const spot = (node) => [stage.x(points[node][0]), stage.y(points[node][1])];
  const byDegree = names
    .map((_, i) => i)
    .sort((a, b) => neighbours[b].length - neighbours[a].length);
  const link = (pen, a, b) => {
    pen.moveTo(...spot(a));
    pen.lineTo(...spot(b));
  };

  function draw() {
    const { pen, chosen } = stage;
    const radius = Math.max(1.5, Math.min(stage.scale / 12, 5.5));
    pen.globalAlpha = 0.55;
    stage.stroke("faint", 1, () =>
      neighbours.forEach((near, a) => near.forEach((b) => a < b && link(pen, a, b))),
    );
    pen.globalAlpha = 1;
    if (chosen >= 0)
      stage.stroke("accent", 2, () => neighbours[chosen].forEach((b) => link(pen, chosen, b)));

    const fills = ["accent", "warning", "faint"].map((name) => stage.colour(name));
    points.forEach((_, node) => {
      const [x, y] = spot(node);
      const isHub = node >= names.length;
      if (!stage.sees(x, y, 10)) return;
      if (alone.has(node))
        stage.stroke("warning", 1.5, () => pen.arc(x, y, radius + 3, 0, 2 * Math.PI));
      pen.fillStyle = fills[isHub ? 2 : Number(marked.has(names[node]))];
      pen.beginPath();
      if (isHub) pen.rect(x - 3, y - 3, 6, 6);
      else pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
    });
    const first =
      chosen >= 0 ? [chosen, ...neighbours[chosen].filter((b) => b < names.length)] : [];
    const others = stage.scale > 28 ? byDegree : byDegree.slice(0, 12);
    const order = new Set([...first, ...stage.matches, ...others]);
    labelSparsely(stage, order, spot, (i) => (marked.has(names[i]) ? "warning" : "ink"));
  }

  const side = stage.widest(names, 36) / 2 + 16;
  const locate = (i) => points[i];
  return {
    names,
    describe,
    caption,
    draw,
    locate,
    width,
    height,
    closeUp: 90,
    margins: [side, 30, side, 30],
  };
}

function matrixView({ names, neighbours, alone, describe }, marked, caption, stage) {
  const order = componentsOf(neighbours)
    .flat()
    .filter((node) => node < names.length);
  const rank = new Int32Array(names.length);
  order.forEach((node, i) => (rank[node] = i));
  const gutter = stage.widest(names, 28) + 14;

  function drawCells() {
    const { pen } = stage;
    const side = Math.max(stage.scale - (stage.scale > 6), 1.5);
    const fill = (a, b) => pen.fillRect(stage.x(rank[a]), stage.y(rank[b]), side, side);
    pen.fillStyle = stage.colour("ground");
    pen.fillRect(stage.x(0), stage.y(0), order.length * stage.scale, order.length * stage.scale);
    pen.fillStyle = stage.colour("rule");
    neighbours
      .slice(names.length)
      .forEach((hub) => hub.forEach((a) => hub.forEach((b) => a !== b && fill(a, b))));
    pen.fillStyle = stage.colour("accent");
    order.forEach((a) => neighbours[a].forEach((b) => b < names.length && fill(a, b)));
    pen.fillStyle = stage.colour("warning");
    alone.forEach((a) => fill(a, a));
  }

  function draw() {
    const { pen } = stage;
    const [left, top] = [Math.max(stage.x(0), gutter), Math.max(stage.y(0), gutter)];
    drawCells();
    pen.clearRect(0, 0, left, stage.height);
    pen.clearRect(0, 0, stage.width, top);
    for (let i = 0; i < order.length; i += Math.ceil(12 / stage.scale)) {
      const [x, y] = [stage.x(i + 0.5), stage.y(i + 0.5)];
      const style = { colour: marked.has(names[order[i]]) ? "warning" : "ink", most: 28 };
      if (y > top && y < stage.height)
        stage.label(order[i], left - 6, y, { ...style, align: "right" });
      if (x < left || x > stage.width) continue;
      pen.save();
      pen.rotate(-Math.PI / 2);
      stage.label(order[i], 6 - top, x, style);
      pen.restore();
    }
  }

  const size = Math.max(order.length, 1);
  const locate = (i) => [rank[i] + 0.5, rank[i] + 0.5];
  return {
    names,
    describe,
    caption,
    draw,
    locate,
    width: size,
    height: size,
    closeUp: 16,
    margins: [gutter, gutter, 12, 8],
  };
}
