// A tree, with its leaves one unit apart and smaller clades first. Parents precede their children,
// so no pass recurses. Clades out of sight are skipped, and those thinner than a pixel are one line.
/* global counted */

const MARGIN = 16;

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

function drawScaleBar(viewport) {
  const size = 10 ** Math.floor(Math.log10(viewport.usableWidth / viewport.xScale / 3));
  const [left, right, y] = [MARGIN, MARGIN + size * viewport.xScale, viewport.height - 8];
  viewport.ctx.clearRect(0, y - 9, viewport.width, 18);
  viewport.stroke("accent", 2, (ctx) => {
    ctx.moveTo(left, y);
    ctx.lineTo(right, y);
  });
  viewport.ctx.fillStyle = viewport.colour("accent");
  viewport.ctx.fillText(Number(size.toPrecision(1)), right + 6, y);
}

function treeView(tree, viewport) {
  const { children, depth, deepest, leaves, first, row, hasLengths } = layOutTree(tree);
  const tips = tree.parent.map((_, node) => node).filter((node) => tree.name[node] !== null);
  tips.sort((a, b) => row[a] - row[b]);
  const names = tips.map((node) => tree.name[node]);

  // From the last common ancestor of the leaves in these rows to the deepest of them.
  function span(top, bottom) {
    const seen = tips.filter((node) => row[node] >= top && row[node] <= bottom);
    if (seen.length < 2) return [0, deepest[0]];
    let above = seen[0];
    while (first[above] + leaves[above] < row[seen[seen.length - 1]]) above = tree.parent[above];
    return [depth[above], seen.reduce((most, node) => Math.max(most, depth[node]), depth[above])];
  }

  function traceBranches(ctx, supported) {
    for (const stack = [0]; stack.length;) {
      const node = stack.pop();
      const [top, bottom] = [viewport.y(first[node]), viewport.y(first[node] + leaves[node])];
      if (bottom < 0 || top > viewport.height) continue;
      const [x, y, below] = [viewport.x(depth[node]), viewport.y(row[node]), children[node]];
      const start = node ? viewport.x(depth[tree.parent[node]]) : x;
      ctx.moveTo(start, y);
      ctx.lineTo(bottom - top < 1 ? viewport.x(deepest[node]) : x, y);
      if (bottom - top < 1 || !below.length) continue;
      ctx.moveTo(x, Math.max(viewport.y(row[below[0]]), 0));
      ctx.lineTo(x, Math.min(viewport.y(row[below[below.length - 1]]), viewport.height));
      for (const child of below) stack.push(child);
      if (tree.support[node] !== null && x - start > 30 && viewport.scale >= 12)
        supported.push(node);
    }
  }

  function draw() {
    const supported = [];
    viewport.stroke("ink", viewport.scale < 2 ? 0.6 : 1, (ctx) => traceBranches(ctx, supported));
    viewport.ctx.fillStyle = viewport.colour("faint");
    for (const node of supported) {
      const [x, y] = [viewport.x(depth[node]), viewport.y(row[node])];
      viewport.ctx.fillText(tree.support[node].toFixed(2), x - 30, y - 7);
    }

    // Where names would overlap, only those that were found, or else a sample, are written.
    const crowded = viewport.scale < 12;
    let free = -8;
    names.forEach((_, i) => {
      const [x, y] = viewport.pixelOf(i);
      const wanted = !crowded || !viewport.matches.size || viewport.matches.has(i);
      if (y < free || y > viewport.height + 8 || !wanted) return;
      const left = Math.max(x, crowded ? MARGIN + viewport.usableWidth : 0) + 6;
      viewport.label(i, left, y, { colour: crowded ? "faint" : "ink" });
      free = y + (crowded ? 15 : 0);
    });
    if (hasLengths) drawScaleBar(viewport);
  }

  return {
    names,
    draw,
    span,
    width: deepest[0] || 1,
    height: leaves[0],
    readableScale: 16,
    margins: [MARGIN, 8, viewport.widest(names) + 20, 24],
    caption: `${counted(names.length, "leaf", "leaves")}. Scroll to zoom, drag to move.`,
    points: tips.map((node) => [depth[node], row[node]]),
    describe: (i) => `${names[i]}: ${Number(depth[tips[i]].toPrecision(5))} from the root`,
  };
}
