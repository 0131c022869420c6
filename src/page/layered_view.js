// A circuit in layers, from its inputs at the top to the observed wire at the bottom. A wire lies
// just above its highest reader, and near the middle of the wires that it is joined to.
/* global clamp, textWidth, widest */

// An edge that skips layers must not run behind their wires, so it passes each at a waypoint that
// has a place of its own. A wire's edges share them: chains[wire] is the wire, then those points.
function addWaypoints(readers, height) {
  const MOST_WAYPOINTS = 50000;
  const chains = readers.map((_, wire) => [wire]);
  const links = [];
  readers.forEach((targets, wire) => {
    const chain = chains[wire];
    for (const reader of targets) {
      const span = height[wire] - height[reader];
      while (chain.length < span && height.length < MOST_WAYPOINTS) {
        links.push([chain[chain.length - 1], height.length]);
        chain.push(height.push(height[wire] - chain.length) - 1);
      }
      links.push([chain[Math.min(span, chain.length) - 1], reader]);
    }
  });
  return { chains, links };
}

function layOutCircuit(inputs, readers) {
  const height = inputs.map(() => 0);
  for (let wire = inputs.length - 1; wire >= 0; wire--)
    for (const input of inputs[wire]) height[input] = Math.max(height[input], height[wire] + 1);
  const { chains, links } = addWaypoints(readers, height);
  const [above, below, layers] = [height.map(() => []), height.map(() => []), []];
  for (const [from, to] of links) {
    above[to].push(from);
    below[from].push(to);
  }
  height.forEach((level, node) => (layers[level] = layers[level] || []).push(node));
  const sizeOf = (node) => (node < inputs.length ? 1 : 0.12);
  const widthOf = (layer) => layer.reduce((sum, node) => sum + sizeOf(node), 0);
  const width = layers.reduce((most, layer) => Math.max(most, widthOf(layer)), 1);

  const column = new Float64Array(height.length);
  const spread = (layer) => {
    const step = Math.min(width / widthOf(layer), 2);
    let left = (width - step * widthOf(layer)) / 2;
    for (const node of layer) {
      column[node] = left + (step * sizeOf(node)) / 2;
      left += step * sizeOf(node);
    }
  };
  layers.forEach(spread);
  for (let pass = 0; pass < 9; pass++) {
    const joined = pass % 2 ? above : below;
    const barycentre = (node) =>
      joined[node].reduce((sum, other) => sum + column[other], column[node] / 8) /
      (joined[node].length + 1 / 8);
    for (const layer of pass % 2 ? [...layers].reverse() : layers)
      spread(layer.sort((a, b) => barycentre(a) - barycentre(b)));
  }
  const layerGap = clamp((0.5 * width) / layers.length, 0.2, 3);
  const points = height.map((level, node) => [
    column[node],
    (layers.length - 0.5 - level) * layerGap,
  ]);
  const route = (from, to) => [...chains[from].slice(1, height[from] - height[to]), to];
  return { points, route, width, height: layers.length * layerGap, depth: layers.length, layerGap };
}

// The column in which an edge runs back up: near its ends, and clear of the wires that it passes.
function columnOfFeedback({ from, to }, wires, width) {
  const [[x, y], [u, v]] = [wires[from], wires[to]];
  const passed = wires.filter(([, level]) => v <= level && level <= y);
  const merit = (column) =>
    passed.reduce((least, [other]) => Math.min(least, Math.abs(other - column)), 0.45) -
    0.02 * Math.abs(column - (x + u) / 2);
  return Array.from({ length: 61 }, (_, i) => clamp((x + u) / 2 + (30 - i) / 20, 0, width))
    .map((column) => [merit(column), column])
    .reduce((best, next) => (next[0] > best[0] ? next : best))[1];
}

// An edge has its ends, a colour and perhaps dashes. One that runs against the order of the names is
// feedback, and takes no part in the layout.
function layeredView(names, edges, output) {
  const [inputs, readers] = [names.map(() => []), names.map(() => [])];
  for (const { from, to } of edges.filter((edge) => edge.from < edge.to)) {
    inputs[to].push(from);
    readers[from].push(to);
  }
  const { route, depth, layerGap, ...layout } = layOutCircuit(inputs, readers);
  const readableScale = Math.max(widest(names, 20) + 16, 44 / layerGap);
  const figureScale = Math.max(widest(names) + 16, readableScale);
  const wires = layout.points.slice(0, names.length);
  for (const edge of edges.filter(({ from, to }) => from >= to))
    edge.aside = columnOfFeedback(edge, wires, layout.width) - wires[edge.from][0];

  function draw(surface) {
    const { ctx, highlighted } = surface;
    const gap = surface.scale * layerGap; // between layers
    const room = Math.max(
      Math.floor((surface.scale - 14) / 7),
      surface.scale >= readableScale && 20,
    );
    const most = gap < 22 ? 0 : room; // characters in a box
    const half = most >= 3 ? 8 : Math.max(Math.min(gap, surface.scale) / 5, 1.5);
    const traceDown = ({ from, to }) => {
      let [x, y] = surface.pixelOf(from);
      ctx.moveTo(x, y + half);
      for (const node of route(from, to)) {
        const [u, v] = surface.pixelOf(node);
        ctx.bezierCurveTo(x, (y + v) / 2, u, (y + v) / 2, u, v - half);
        if (node !== to) ctx.lineTo(u, v + half);
        [x, y] = [u, v];
      }
    };
    // It too leaves its wire at the bottom, and enters its reader at the top.
    const traceBack = ({ from, to, aside }) => {
      const [[x, y], [u, v]] = [surface.pixelOf(from), surface.pixelOf(to)];
      const [side, bend] = [x + aside * surface.scale, half + Math.min(gap / 2, 24)];
      ctx.moveTo(x, y + half);
      ctx.bezierCurveTo(x, y + bend, side, y + bend, side, y);
      ctx.lineTo(side, v);
      ctx.bezierCurveTo(side, v - bend, u, v - bend, u, v - half);
    };
    const strokeEdges = (colour, thickness, dashed, wanted) => {
      const chosen = edges.filter((edge) => edge.dashed === dashed && wanted(edge));
      const trace = (edge) => (edge.from < edge.to ? traceDown : traceBack)(edge);
      surface.stroke(colour, thickness, () => chosen.forEach(trace), dashed ? [6, 4] : []);
    };
    for (const dashed of [false, true]) {
      ctx.globalAlpha = 0.55;
      strokeEdges("faint", 1, dashed, (edge) => edge.colour === "faint");
      ctx.globalAlpha = 1;
      strokeEdges("accent", 2, dashed, ({ from, to }) => [from, to].includes(highlighted));
      strokeEdges("warning", 1.5, dashed, (edge) => edge.colour === "warning");
    }

    names.forEach((name, wire) => {
      const [x, y] = surface.pixelOf(wire);
      if (!surface.isVisible(x, y, surface.scale)) return;
      const halfWidth = most >= 3 ? textWidth(surface.textOf(wire, most)) / 2 + 5 : half;
      const box = [x - halfWidth, y - half, 2 * halfWidth, 2 * half];
      const fill = inputs[wire].length ? "paper" : "ground";
      const [outline, thickness] = name === output ? ["accent", 2.5] : ["faint", 1];
      surface.box(surface.matches.has(wire) || wire === highlighted ? "mark" : fill, ...box);
      surface.stroke(outline, thickness, () => ctx.rect(...box));
      if (most >= 3) surface.label(wire, x, y, { align: "center", most });
    });
  }

  const margins = () => [16, 16, 16, 16];
  return { ...layout, names, depth, draw, readableScale, figureScale, margins };
}
