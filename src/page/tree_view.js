// A tree, with its leaves one unit apart and smaller clades first. Parents precede their children,
// so no pass recurses. Clades out of sight are skipped, and those thinner than a pixel are one line.
/* global clamp, counted, rounded, textWidth, widest */

const READABLE_ROW = 12; // pixels

function layOutTree({ parent, length }) {
  const count = parent.length;
  const children = parent.map(() => []);
  const depth = new Float64Array(count);
  const leaves = new Uint32Array(count);
  const hasLengths = length.some((edge) => edge > 0);
  for (let node = 1; node < count; node++) {
    children[parent[node]].push(node);
    depth[node] = depth[parent[node]] + (hasLengths ? length[node] : 1);
  }
  const deepest = depth.slice();
  for (let node = count - 1; node >= 0; node--) {
    leaves[node] = leaves[node] || 1;
    if (node === 0) break;
    leaves[parent[node]] += leaves[node];
    deepest[parent[node]] = Math.max(deepest[parent[node]], deepest[node]);
  }

  const first = new Uint32Array(count);
  children.forEach((below, node) => {
    let next = first[node];
    for (const child of below.sort((a, b) => leaves[a] - leaves[b])) {
      first[child] = next;
      next += leaves[child];
    }
  });
  const row = new Float64Array(count);
  for (let node = count - 1; node >= 0; node--) {
    const below = children[node];
    row[node] = below.length
      ? (row[below[0]] + row[below[below.length - 1]]) / 2
      : first[node] + 0.5;
  }
  return { children, depth, deepest, leaves, first, row, hasLengths };
}

function drawScaleBar(surface) {
  const size = 10 ** Math.floor(Math.log10(surface.usableWidth / surface.xScale / 3));
  const [left, y] = [surface.margins[0], surface.height - 10];
  const right = left + size * surface.xScale;
  surface.box("paper", 0, y - 9, surface.width, 20);
  surface.line("ink", 2, [left, y], [right, y]);
  surface.write(rounded(size, 1), right + 6, y);
}

function traceBranches(surface, ctx, { parent, children, depth, deepest, leaves, first, row }) {
  for (const stack = [0]; stack.length; ) {
    const node = stack.pop();
    const [top, bottom] = [surface.y(first[node]), surface.y(first[node] + leaves[node])];
    if (bottom < 0 || top > surface.height) continue;
    const [x, y, below] = [surface.x(depth[node]), surface.y(row[node]), children[node]];
    ctx.moveTo(node ? surface.x(depth[parent[node]]) : x, y);
    ctx.lineTo(bottom - top < 1 ? surface.x(deepest[node]) : x, y);
    if (bottom - top < 1 || !below.length) continue;
    ctx.moveTo(x, Math.max(surface.y(row[below[0]]), 0));
    ctx.lineTo(x, Math.min(surface.y(row[below[below.length - 1]]), surface.height));
    for (const child of below) stack.push(child);
  }
}

// The two ends of the branch above a node, in pixels.
function branchOf(surface, { parent, depth, row }, node) {
  const y = surface.y(row[node]);
  return [Math.max(parent[node], 0), node].map((end) => [surface.x(depth[end]), y]);
}

// Weak branches are mostly short, so each gets a dot that no zoom hides.
function drawWeakBranches(surface, tree) {
  for (const node of tree.weak) {
    const [from, to] = branchOf(surface, tree, node);
    if (to[1] < -8 || to[1] > surface.height + 8) continue;
    surface.line("warning", 2, from, to);
    surface.dot("warning", ...to, clamp(surface.scale, 2, 3));
  }
}

// A value stands above or below its branch. The weak ones choose first, and are never left out.
function writeSupport(surface, tree) {
  const [WIDTH, HEIGHT] = [28, 11];
  const taken = new Map(); // the points written at, by band of height
  const isFree = ([x, y]) =>
    [-1, 0, 1]
      .flatMap((step) => taken.get(Math.floor(y / HEIGHT) + step) || [])
      .every(([u, v]) => Math.abs(u - x) >= WIDTH || Math.abs(v - y) >= HEIGHT);
  for (const node of new Set([...tree.weak, ...tree.supported])) {
    const [[start], [x, y]] = branchOf(surface, tree, node);
    const isWeak = tree.support[node] < tree.weakBelow;
    if (y < -8 || y > surface.height + 8 || (!isWeak && x - start < WIDTH)) continue;
    const places = [-7, 8].map((down) => [x - 4, y + down]);
    const place = places.find(isFree) || (isWeak && [x + WIDTH + 3, y]);
    if (!place) continue;
    const band = Math.floor(place[1] / HEIGHT);
    taken.set(band, [...(taken.get(band) || []), place]);
    const text = (Math.floor(100 * tree.support[node] + 1e-9) / 100).toFixed(2);
    surface.box("paper", place[0] - textWidth(text), place[1] - 5, textWidth(text), 9);
    surface.write(text, ...place, { align: "right", colour: isWeak ? "warning" : "faint" });
  }
}

// Where names would overlap, only those that were found, or else a sample, are written.
function drawLeaves(surface, tree, colouring) {
  const { scale, matches, highlighted } = surface;
  const crowded = scale < READABLE_ROW;
  const pointed =
    tree.names[highlighted] === undefined ? Infinity : surface.pixelOf(highlighted)[1];
  let free = -8;
  tree.names.forEach((name, i) => {
    const [x, y] = surface.pixelOf(i);
    if (y < -8 || y > surface.height + 8) return;
    let left = Math.max(x, crowded ? surface.margins[0] + surface.usableWidth : 0) + 7;
    if (tree.guessed.has(name)) surface.ring("changed", x, y, 4);
    if (colouring) {
      const [colour, side] = [colouring.colourOf(name), crowded ? Math.max(scale, 1) : 10];
      if (colour) surface.box(colour, left, y - side / 2, 10, side);
      left += 15;
    }
    const hasRoom = y >= free && Math.abs(y - pointed) >= 15 && (!matches.size || matches.has(i));
    if (crowded && !hasRoom && i !== highlighted) return;
    const right = surface.label(i, left, y, { colour: crowded ? "faint" : "ink" });
    const note = noteOn(name, tree, colouring);
    if (note && !crowded) surface.write(note, right + 8, y, { colour: "faint" });
    free = y + 15;
  });
}

function noteOn(name, { guessed }, colouring) {
  return [guessed.has(name) && "(guessed)", colouring && colouring.valueOf(name)]
    .filter(Boolean)
    .join(" ");
}

// `tree` is from describeTree(), and colouring() gives the one in use, or null.
function treeView(tree, colouring) {
  const { parent, depth, deepest, leaves, first, row, tips, names } = tree;
  const nodes = [...tips, ...tree.inner];

  // From the last common ancestor of the leaves in these rows to the deepest of them.
  function span(top, bottom) {
    const seen = tips.filter((node) => row[node] >= top && row[node] <= bottom);
    if (seen.length < 2) return [0, deepest[0]];
    let above = seen[0];
    while (first[above] + leaves[above] < row[seen[seen.length - 1]]) above = parent[above];
    return [depth[above], seen.reduce((most, node) => Math.max(most, depth[node]), depth[above])];
  }

  function draw(surface) {
    surface.stroke("ink", surface.scale < 2 ? 0.6 : 1, (ctx) => traceBranches(surface, ctx, tree));
    if (surface.scale >= READABLE_ROW) writeSupport(surface, tree);
    drawWeakBranches(surface, tree);
    if (surface.highlighted >= 0) {
      const [from, to] = branchOf(surface, tree, nodes[surface.highlighted]);
      surface.line("accent", 3, from, to);
      surface.dot("accent", ...to, 3.5);
    }
    drawLeaves(surface, tree, colouring());
    if (tree.hasLengths) drawScaleBar(surface);
  }

  function pick(surface, x, y) {
    let [best, least] = [-1, 8];
    nodes.forEach((node, i) => {
      if (Math.abs(surface.y(row[node]) - y) >= least) return;
      const [[from], [to, level]] = branchOf(surface, tree, node);
      const gap = Math.hypot(x - clamp(x, from, to), y - level);
      if (gap < least) [best, least] = [i, gap];
    });
    return best;
  }

  function margins() {
    const labels = names.map((name) => `${name}   ${noteOn(name, tree, colouring())}`);
    return [tree.weak.length ? 34 : 16, 12, widest(labels) + (colouring() ? 36 : 20), 26];
  }

  function legend() {
    const weak = `${tree.weak.length.toLocaleString("en")} of ${counted(
      tree.supported.length,
      "branch",
      "branches",
    )}`;
    return [
      tree.supported.length && {
        shape: "dot",
        colour: "warning",
        text: `Support below ${tree.weakBelow}: ${weak}`,
      },
      tree.guessed.size && {
        shape: "ring",
        colour: "changed",
        text: `Placed by guess: ${counted(tree.guessed.size, "leaf", "leaves")}`,
      },
      ...(colouring() ? colouring().legend : []),
    ].filter(Boolean);
  }

  return {
    ...{ names, draw, span, pick, margins, legend },
    keys: [...names, ...tree.inner],
    points: nodes.map((node) => [depth[node], row[node]]),
    width: deepest[0] || 1,
    height: leaves[0],
    readableScale: 16,
    caption:
      `${counted(names.length, "leaf", "leaves")}.` +
      (names.length > 20 ? " Where names would overlap, only some are shown: zoom in for all." : ""),
  };
}
