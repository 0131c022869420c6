// A circuit in layers, from its inputs at the top to the observed wire at the bottom. A wire lies
// just above its highest reader, and near the middle of the wires that it is joined to.
/* global counted, shorten */

function layOutCircuit(inputs, readers) {
  const height = new Int32Array(inputs.length);
  for (let wire = inputs.length - 1; wire >= 0; wire--)
    for (const input of inputs[wire]) height[input] = Math.max(height[input], height[wire] + 1);
  const layers = [];
  height.forEach((level, wire) => (layers[level] = layers[level] || []).push(wire));
  const width = layers.reduce((most, layer) => Math.max(most, layer.length), 1);

  const column = new Float64Array(inputs.length);
  const spread = (layer) => {
    const step = Math.min(width / layer.length, 2);
    layer.forEach((wire, i) => (column[wire] = width / 2 + (i - (layer.length - 1) / 2) * step));
  };
  layers.forEach(spread);
  for (let pass = 0; pass < 9; pass++) {
    const joined = pass % 2 ? inputs : readers;
    const middle = (wire) =>
      joined[wire].reduce((sum, other) => sum + column[other], column[wire] / 8) /
      (joined[wire].length + 1 / 8);
    for (const layer of pass % 2 ? [...layers].reverse() : layers)
      spread(layer.sort((a, b) => middle(a) - middle(b)));
  }
  const drop = Math.min(Math.max((0.5 * width) / layers.length, 0.2), 3);
  const points = inputs.map((_, wire) => [
    column[wire],
    (layers.length - 0.5 - height[wire]) * drop,
  ]);
  return { points, width, height: layers.length * drop, depth: layers.length, drop };
}

function circuitView({ wires, output }, stage) {
  const names = wires.map((wire) => wire.name);
  const number = new Map(names.map((name, i) => [name, i]));
  const inputs = wires.map((wire) => wire.inputs.map((name) => number.get(name)));
  const readers = wires.map(() => []);
  const edges = [];
  inputs.forEach((sources, to) =>
    sources.forEach((from) => {
      readers[from].push(to);
      edges.push({ from, to, presumed: wires[to].presumed.includes(names[from]) });
    }),
  );
  const { points, width, height, depth, drop } = layOutCircuit(inputs, readers);
  const spot = (wire) => [stage.x(points[wire][0]), stage.y(points[wire][1])];
  const closeUp = Math.max(stage.widest(names, 20) + 16, 44 / drop);

  function draw() {
    const { pen, chosen } = stage;
    const gap = stage.scale * drop; // between layers
    const most = gap < 22 ? 0 : Math.floor((stage.scale - 14) / 7.5); // characters that fit a box
    const half = most >= 3 ? 8 : Math.max(Math.min(gap, stage.scale) / 5, 1.5);
    const trace = (wanted) => () =>
      edges.filter(wanted).forEach(({ from, to }) => {
        const [[x, y], [u, v]] = [spot(from), spot(to)];
        pen.moveTo(x, y + half);
        // An edge that skips layers bows out, so as not to pass for a chain through their wires.
        const skips = v - y > 1.5 * gap && Math.abs(u - x) < stage.scale / 2;
        const bow = skips ? (from % 2 ? 0.5 : -0.5) * stage.scale : 0;
        pen.bezierCurveTo(x + bow, (2 * y + v) / 3, u + bow, (y + 2 * v) / 3, u, v - half);
      });
    pen.globalAlpha = 0.55;
    stage.stroke(
      "faint",
      1,
      trace((edge) => !edge.presumed),
    );
    pen.globalAlpha = 1;
    stage.stroke(
      "accent",
      2,
      trace((edge) => !edge.presumed && (edge.from === chosen || edge.to === chosen)),
    );
    stage.stroke(
      "warning",
      2,
      trace((edge) => edge.presumed),
      [6, 4],
    );

    names.forEach((name, wire) => {
      const [x, y] = spot(wire);
      if (!stage.sees(x, y, stage.scale)) return;
      const reach = most >= 3 ? pen.measureText(shorten(name, most)).width / 2 + 5 : half;
      const edge = name === output ? "accent" : "faint";
      pen.fillStyle = stage.colour(
        stage.matches.has(wire) ? "mark" : inputs[wire].length ? "paper" : "ground",
      );
      pen.fillRect(x - reach, y - half, 2 * reach, 2 * half);
      stage.stroke(edge, name === output ? 2.5 : 1, () =>
        pen.rect(x - reach, y - half, 2 * reach, 2 * half),
      );
      if (most >= 3) stage.label(wire, x, y, { align: "center", most });
    });
  }

  const presumed = edges.filter((edge) => edge.presumed).length;
  const caption =
    `${counted(names.length, "wire")} in ${counted(depth, "layer")}, flowing down to ${output}. ` +
    `${presumed ? `Dashed: ${counted(presumed, "edge")} presumed, not proven.` : "No edge is merely presumed."} ` +
    "Point at a wire for its gate.";
  const describe = (i) =>
    wires[i].formula
      ? `${names[i]} = ${wires[i].formula}`
      : `${names[i]} reads ${wires[i].inputs.join(", ") || "nothing"}`;
  const locate = (i) => points[i];
  return {
    names,
    describe,
    caption,
    draw,
    locate,
    width,
    height,
    closeUp,
    margins: [16, 12, 16, 12],
  };
}
