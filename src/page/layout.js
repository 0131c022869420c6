// Places a graph's nodes so that distances on the page follow hop counts, one unit a hop. Each
// component starts from its distances to a few far-apart pivots, and then relaxes pair by pair
// (stress minimisation by stochastic gradient descent). Large components relax only their edges
// and the pairs that hold a pivot.

function hopsFrom(source, neighbours, hops) {
  const queue = [source];
  hops[source] = 0;
  for (const node of queue)
    for (const other of neighbours[node])
      if (hops[other] < 0) {
        hops[other] = hops[node] + 1;
        queue.push(other);
      }
  return queue;
}

// The components, largest first, each with its nodes in breadth-first order.
function componentsOf(neighbours) {
  const hops = new Int32Array(neighbours.length).fill(-1);
  const components = [];
  for (let node = 0; node < neighbours.length; node++)
    if (hops[node] < 0) components.push(hopsFrom(node, neighbours, hops));
  return components.sort((a, b) => b.length - a.length);
}

function choosePivots(neighbours, count) {
  const nearest = new Int32Array(neighbours.length).fill(2 ** 30);
  const pivots = [];
  for (let node = neighbours.length - 1; pivots.length < count; ) {
    const hops = new Int32Array(neighbours.length).fill(-1);
    hopsFrom(node, neighbours, hops);
    pivots.push({ node, hops });
    hops.forEach((hop, other) => (nearest[other] = Math.min(nearest[other], hop)));
    node = nearest.reduce((best, hop, other) => (hop > nearest[best] ? other : best), 0);
  }
  return pivots;
}

function relax(neighbours, random) {
  const size = neighbours.length;
  const pivots = choosePivots(neighbours, Math.min(size, Math.ceil(3e6 / size)));
  const hopsOf = (pivot, node) => pivots[pivot % size].hops[node];
  const [x, y] = [0, 2].map((k) =>
    neighbours.map((_, node) => (hopsOf(k, node) - hopsOf(k + 1, node)) / 2 + random() - 0.5),
  );
  const relaxPair = (a, b, hops, step, mutual) => {
    const [dx, dy] = [x[a] - x[b], y[a] - y[b]];
    const length = Math.sqrt(dx * dx + dy * dy) || 1e-6;
    const move = (Math.min(step, 1) * (length - hops)) / length / 2;
    x[a] -= move * dx;
    y[a] -= move * dy;
    x[b] += mutual * move * dx;
    y[b] += mutual * move * dy;
  };

  const PASSES = 24;
  const firstRate = pivots[0].hops.reduce((a, b) => Math.max(a, b), 1) ** 2;
  const nodesPerPivot = size / pivots.length;
  for (let pass = 0; pass < PASSES; pass++) {
    const rate = firstRate * (0.02 / firstRate) ** (pass / (PASSES - 1));
    for (let turn = 0; turn < pivots.length; turn++) {
      const { node, hops } = pivots[Math.floor(random() * pivots.length)];
      for (let other = 0; other < size; other++)
        if (other !== node)
          relaxPair(other, node, hops[other], (rate * nodesPerPivot) / hops[other] ** 2, 0);
    }
    if (nodesPerPivot > 1)
      neighbours.forEach((near, a) => near.forEach((b) => relaxPair(a, b, 1, rate / 2, 1)));
  }
  return [x, y];
}

// Gives each box a `left` and a `top`, in rows that fill a shape `aspect` times as wide as high.
// Returns the extent of them all.
function packInRows(boxes, gapAcross, gapDown, aspect) {
  const padded = ({ width, height }) => (width + gapAcross) * (height + gapDown);
  const area = boxes.reduce((sum, box) => sum + padded(box), 0);
  const extent = { width: 0.1, height: 0.1 };
  let [left, top] = [0, 0];
  for (const box of boxes) {
    if (left > 0 && left + box.width > Math.sqrt(aspect * area))
      [left, top] = [0, extent.height + gapDown];
    Object.assign(box, { left, top });
    extent.width = Math.max(extent.width, left + box.width);
    extent.height = Math.max(extent.height, top + box.height);
    left += box.width + gapAcross;
  }
  return extent;
}

function layOutNetwork(neighbours) {
  let state = 1; // seeded, so that a page always looks the same
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const place = new Int32Array(neighbours.length);
  const boxes = componentsOf(neighbours).map((nodes) => {
    nodes.forEach((node, i) => (place[node] = i));
    const local = nodes.map((node) => neighbours[node].map((other) => place[other]));
    const [x, y] =
      nodes.length > 2
        ? relax(local, random)
        : [
            [0, 0],
            [0, 0.6],
          ];
    const [width, height] = [x, y].map((axis) => {
      const least = axis.reduce((a, b) => Math.min(a, b));
      nodes.forEach((_, i) => (axis[i] -= least));
      return nodes.reduce((most, _, i) => Math.max(most, axis[i]), 0);
    });
    return { nodes, x, y, width, height };
  });

  const extent = packInRows(boxes, 1.1, 0.7, 1.9);
  const points = new Array(neighbours.length);
  for (const { nodes, x, y, left, top } of boxes)
    nodes.forEach((node, i) => (points[node] = [left + x[i], top + y[i]]));
  return { points, ...extent };
}
