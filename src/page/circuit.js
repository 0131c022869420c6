// A circuit in layers, from its inputs at the top to the observed wire at the bottom. A wire lies
// just above its highest reader, and near the middle of the wires that it is joined to.
/* global clamp, counted, shorten */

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
function layeredView(names, edges, output, viewport) {
  const [inputs, readers] = [names.map(() => []), names.map(() => [])];
  for (const { from, to } of edges.filter((edge) => edge.from < edge.to)) {
    inputs[to].push(from);
    readers[from].push(to);
  }
  const { route, depth, layerGap, ...layout } = layOutCircuit(inputs, readers);
  const readableScale = Math.max(viewport.widest(names, 20) + 16, 44 / layerGap);
  const wires = layout.points.slice(0, names.length);
  for (const edge of edges.filter(({ from, to }) => from >= to))
    edge.aside = columnOfFeedback(edge, wires, layout.width) - wires[edge.from][0];

  function draw() {
    const { ctx, highlighted } = viewport;
    const gap = viewport.scale * layerGap; // between layers
    const most = gap < 22 ? 0 : Math.floor((viewport.scale - 14) / 7.5); // characters in a box
    const half = most >= 3 ? 8 : Math.max(Math.min(gap, viewport.scale) / 5, 1.5);
    const traceDown = ({ from, to }) => {
      let [x, y] = viewport.pixelOf(from);
      ctx.moveTo(x, y + half);
      for (const node of route(from, to)) {
        const [u, v] = viewport.pixelOf(node);
        ctx.bezierCurveTo(x, (y + v) / 2, u, (y + v) / 2, u, v - half);
        if (node !== to) ctx.lineTo(u, v + half);
        [x, y] = [u, v];
      }
    };
    // It too leaves its wire at the bottom, and enters its reader at the top.
    const traceBack = ({ from, to, aside }) => {
      const [[x, y], [u, v]] = [viewport.pixelOf(from), viewport.pixelOf(to)];
      const [side, bend] = [x + aside * viewport.scale, half + Math.min(gap / 2, 24)];
      ctx.moveTo(x, y + half);
      ctx.bezierCurveTo(x, y + bend, side, y + bend, side, y);
      ctx.lineTo(side, v);
      ctx.bezierCurveTo(side, v - bend, u, v - bend, u, v - half);
    };
    const strokeEdges = (colour, thickness, dashed, wanted) => {
      const chosen = edges.filter((edge) => edge.dashed === dashed && wanted(edge));
      const trace = (edge) => (edge.from < edge.to ? traceDown : traceBack)(edge);
      viewport.stroke(colour, thickness, () => chosen.forEach(trace), dashed ? [6, 4] : []);
    };
    for (const dashed of [false, true]) {
      ctx.globalAlpha = 0.55;
      strokeEdges("faint", 1, dashed, (edge) => edge.colour === "faint");
      ctx.globalAlpha = 1;
      strokeEdges("accent", 2, dashed, ({ from, to }) => [from, to].includes(highlighted));
      strokeEdges("warning", 1.5, dashed, (edge) => edge.colour === "warning");
    }

    names.forEach((name, wire) => {
      const [x, y] = viewport.pixelOf(wire);
      if (!viewport.isVisible(x, y, viewport.scale)) return;
      const halfWidth = most >= 3 ? ctx.measureText(shorten(name, most)).width / 2 + 5 : half;
      const box = [x - halfWidth, y - half, 2 * halfWidth, 2 * half];
      const fill = inputs[wire].length ? "paper" : "ground";
      const [outline, thickness] = name === output ? ["accent", 2.5] : ["faint", 1];
      ctx.fillStyle = viewport.colour(viewport.matches.has(wire) ? "mark" : fill);
      ctx.fillRect(...box);
      viewport.stroke(outline, thickness, () => ctx.rect(...box));
      if (most >= 3) viewport.label(wire, x, y, { align: "center", most });
    });
  }

  return { ...layout, names, depth, draw, readableScale, margins: [16, 12, 16, 12] };
}

function circuitView({ wires, output }, viewport) {
  const names = wires.map((wire) => wire.name);
  const number = new Map(names.map((name, i) => [name, i]));
  const edges = wires.flatMap((wire, to) =>
    wire.inputs.map((name) => {
      const dashed = wire.presumed.includes(name);
      return { from: number.get(name), to, colour: dashed ? "warning" : "faint", dashed };
    }),
  );
  const view = layeredView(names, edges, output, viewport);
  const presumed = edges.filter((edge) => edge.dashed);
  const dashed = `Dashed: ${counted(presumed.length, "edge")} presumed, not proven.`;
  const caption =
    `${counted(names.length, "wire")} in ${counted(view.depth, "layer")}, flowing down to ${output}. ` +
    `${presumed.length ? dashed : "No edge is merely presumed."} Point at a wire for its gate.`;
  const describe = (i) =>
    wires[i].formula
      ? `${names[i]} = ${wires[i].formula}`
      : `${names[i]} reads ${wires[i].inputs.join(", ") || "nothing"}`;
  return { ...view, describe, caption };
}
