// Conflicts and graphs, as a network or a matrix.
/* global clamp, componentsOf, layOutNetwork, textWidth, widest */

// A group has `names` and a `style`: a pair is an edge, a single name is ringed, and three or more
// meet at a small hub. A style has a `colour`, and may be `dashed` or have a `text` for the legend.
function connect(names, groups) {
  const number = new Map(names.map((name, i) => [name, i]));
  const neighbours = names.map(() => []);
  const styles = new Map();
  for (const group of groups) {
    if (!styles.has(group.style)) styles.set(group.style, { edges: [], rings: [], hubs: [] });
    const { edges, rings, hubs } = styles.get(group.style);
    const members = [...new Set(group.names)].map((name) => number.get(name));
    if (members.length === 1) rings.push(members[0]);
    if (members.length < 2) continue;
    const hub = members.length === 2 ? members.pop() : neighbours.push([]) - 1;
    if (hub >= names.length) hubs.push(hub);
    for (const member of members) {
      neighbours[hub].push(member);
      neighbours[member].push(hub);
      edges.push([hub, member]);
    }
  }
  return { names, neighbours, styles };
}

// Writes the names that fit without overlapping: the highlighted one, those `related` to it, those
// that were found, and then the `others`. A figure leaves none out.
function labelSparsely(surface, related, others, colourOf) {
  const [CELL, LINE, MOST] = [8, 14, 40];
  const taken = new Set();
  for (const i of new Set([surface.highlighted, ...related, ...surface.matches, ...others])) {
    if (i < 0) continue;
    const [point, y] = surface.pixelOf(i);
    if (!surface.isVisible(point, y, 0)) continue;
    const half = textWidth(surface.textOf(i, MOST)) / 2;
    const x = clamp(point, half + 2, surface.width - half - 2);
    const cellsAt = (middle) => {
      const cells = [];
      for (let column = Math.floor((x - half) / CELL); column * CELL < x + half; column++)
        for (const edge of [middle - 5, middle + 5])
          cells.push(column + 65536 * Math.floor(edge / LINE));
      return cells;
    };
    const places = surface.isFigure ? [y - 14, y + 15, y - 28, y + 29] : [y - 14, y + 15];
    const free = places.find((at) => !cellsAt(at).some((cell) => taken.has(cell)));
    if (free === undefined && !surface.isFigure) continue;
    const middle = free === undefined ? places[0] : free;
    cellsAt(middle).forEach((cell) => taken.add(cell));
    surface.label(i, x, middle, { align: "center", colour: colourOf(i), most: MOST });
  }
}

// `words` say what the `marked` names are, and what a ring and a hub stand for.
function networkView({ names, neighbours, styles, marked, words, caption }) {
  const layout = layOutNetwork(neighbours);
  const byDegree = [...names.keys()].sort((a, b) => neighbours[b].length - neighbours[a].length);

  function draw(surface) {
    const { ctx, highlighted } = surface;
    const radius = clamp(surface.scale / 12, 1.5, 5.5);
    const trace = (edges) => () =>
      edges.forEach(([a, b]) => {
        ctx.moveTo(...surface.pixelOf(a));
        ctx.lineTo(...surface.pixelOf(b));
      });
    const adjacent = neighbours[highlighted] || [];
    surface.stroke("mark", 6, trace(adjacent.map((b) => [highlighted, b])));
    for (const [{ colour, dashed, text }, { edges, rings, hubs }] of styles) {
      ctx.globalAlpha = text ? 1 : 0.55;
      surface.stroke(colour, text ? 2 : 1, trace(edges), dashed ? [5, 3] : []);
      ctx.globalAlpha = 1;
      for (const node of rings) {
        const circle = () => ctx.arc(...surface.pixelOf(node), 1.4 * radius + 1, 0, 2 * Math.PI);
        surface.stroke(text ? colour : "warning", 1.5, circle, dashed ? [3, 2] : []);
      }
      for (const [x, y] of hubs.map((hub) => surface.pixelOf(hub)))
        surface.box(colour, x - 3, y - 3, 6, 6);
    }
    names.forEach((name, i) =>
      surface.dot(marked.has(name) ? "warning" : "accent", ...surface.pixelOf(i), radius),
    );
    const related = adjacent.filter((node) => node < names.length);
    const others = surface.scale > 28 ? byDegree : byDegree.slice(0, 12);
    labelSparsely(surface, related, others, (i) => (marked.has(names[i]) ? "warning" : "ink"));
  }

  function legend() {
    const has = (part) => [...styles].some(([style, parts]) => !style.text && parts[part].length);
    return [
      marked.size && { shape: "dot", colour: "warning", text: words.marked },
      has("rings") && { shape: "ring", colour: "warning", text: words.ring },
      has("hubs") && { shape: "square", colour: "faint", text: words.hub },
      ...[...styles.keys()].map(
        (style) => style.text && { ...style, shape: style.dashed ? "dashed" : "line" },
      ),
    ].filter(Boolean);
  }

  function margins({ isFigure, width }) {
    const side = 16 + (isFigure ? widest(names) / 2 : Math.min(widest(names, 40) / 2, width / 10));
    return [side, 38, side, 38];
  }

  const figureScale = clamp(widest(names), 90, 260);
  return {
    ...layout,
    names,
    caption,
    draw,
    legend,
    margins,
    readableScale: 90,
    legibleScale: 50,
    figureScale,
  };
}

function matrixView({ names, neighbours, styles, marked, words, caption }) {
  const order = componentsOf(neighbours)
    .flat()
    .filter((node) => node < names.length);
  const rank = new Int32Array(names.length);
  order.forEach((node, i) => (rank[node] = i));
  const mostOf = ({ isFigure, width }) => (isFigure ? Infinity : width < 500 ? 18 : 28);
  const cornerOf = (surface) => [
    Math.max(surface.x(0), surface.margins[0]),
    Math.max(surface.y(0), surface.margins[1]),
  ];

  function drawCells(surface) {
    const { scale, highlighted } = surface;
    const [side, whole] = [Math.max(scale - (scale > 6), 1.5), order.length * scale];
    const fill = (colour, a, b) => {
      const [x, y] = [surface.x(rank[a]), surface.y(rank[b])];
      if (surface.isVisible(x, y, scale)) surface.box(colour, x, y, side, side);
    };
    surface.box("ground", surface.x(0), surface.y(0), whole, whole);
    if (highlighted >= 0) {
      surface.box("mark", surface.x(0), surface.y(rank[highlighted]), whole, side);
      surface.box("mark", surface.x(rank[highlighted]), surface.y(0), side, whole);
    }
    for (const hub of neighbours.slice(names.length))
      hub.forEach((a) => hub.forEach((b) => a !== b && fill("rule", a, b)));
    for (const [{ colour, text }, { edges, rings }] of styles) {
      for (const [a, b] of edges.filter(([hub]) => hub < names.length)) {
        fill(text ? colour : "accent", a, b);
        fill(text ? colour : "accent", b, a);
      }
      rings.forEach((a) => fill(text ? colour : "warning", a, a));
    }
  }

  function draw(surface) {
    const [left, top] = cornerOf(surface);
    drawCells(surface);
    surface.box("paper", 0, 0, left, surface.height);
    surface.box("paper", 0, 0, surface.width, top);
    for (let i = 0; i < order.length; i += Math.ceil(12 / surface.scale)) {
      const [x, y] = [surface.x(i + 0.5), surface.y(i + 0.5)];
      const style = {
        colour: marked.has(names[order[i]]) ? "warning" : "ink",
        most: mostOf(surface),
      };
      if (y > top && y < surface.height)
        surface.label(order[i], left - 6, y, { ...style, align: "right" });
      if (x < left || x > surface.width) continue;
      surface.ctx.rotate(-Math.PI / 2);
      surface.label(order[i], 6 - top, x, style);
      surface.ctx.rotate(Math.PI / 2);
    }
  }

  // The column above the cells, and elsewhere the row.
  function pick(surface, x, y) {
    const pixels = y < cornerOf(surface)[1] ? x - surface.left : y - surface.top;
    const node = order[Math.floor(pixels / surface.scale)];
    return node === undefined ? -1 : node;
  }

  function legend() {
    const has = (part) => [...styles].some(([style, parts]) => !style.text && parts[part].length);
    return [
      has("edges") && { colour: "accent", text: words.edge },
      has("rings") && { colour: "warning", text: words.ring },
      neighbours.length > names.length && { colour: "rule", text: words.hub },
      ...[...styles.keys()].filter((style) => style.text),
      marked.size && { shape: null, text: `Orange names: ${words.marked.toLowerCase()}` },
    ]
      .filter(Boolean)
      .map((entry) => ({ shape: "square", ...entry }));
  }

  function margins(surface) {
    const gutter = widest(names, mostOf(surface)) + 14;
    return [gutter, gutter, 12, 8];
  }

  const size = Math.max(order.length, 1);
  const points = names.map((_, i) => [rank[i] + 0.5, rank[i] + 0.5]);
  return {
    names,
    caption,
    points,
    draw,
    pick,
    legend,
    margins,
    width: size,
    height: size,
    readableScale: 16,
  };
}

// A dense graph opens as a matrix.
function networkViews(names, groups, description) {
  const graph = { marked: new Set(), ...connect(names, groups), ...description };
  const views = [
    ["Network", () => networkView(graph)],
    ["Matrix", () => matrixView(graph)],
  ];
  if (!groups.length) return views.slice(0, 1);
  return graph.neighbours.flat().length > 16 * names.length ? views.reverse() : views;
}
