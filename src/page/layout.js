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
  for (let node = neighbours.length - 1; pivots.length < count;) {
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
  const axis = (k) =>
    neighbours.map(
      (_, node) =>
        (pivots[k % size].hops[node] - pivots[(k + 1) % size].hops[node]) / 2 + random() - 0.5,
    );
  const [x, y] = [axis(0), axis(2)];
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

function layOutNetwork(neighbours) {
  let state = 1; // seeded, so that a page always looks the same
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const place = new Int32Array(neighbours.length);
  const [GAP_ACROSS, GAP_DOWN] = [1.1, 0.7];
  const boxes = componentsOf(neighbours).map((nodes) => {
    nodes.forEach((node, i) => (place[node] = i));
    const local = nodes.map((node) => neighbours[node].map((other) => place[other]));
    const axes =
      nodes.length > 2
        ? relax(local, random)
        : [
            [0, 0],
            [0, 0.6],
          ];
    const [width, height] = axes.map((axis) => {
      const least = axis.reduce((a, b) => Math.min(a, b));
      nodes.forEach((_, i) => (axis[i] -= least));
      return nodes.reduce((most, _, i) => Math.max(most, axis[i]), 0);
    });
    return { nodes, axes, width, height };
  });

  // Components are packed in rows, to fill a shape about twice as wide as high.
  const area = boxes.reduce(
    (sum, box) => sum + (box.width + GAP_ACROSS) * (box.height + GAP_DOWN),
    0,
  );
  const points = new Array(neighbours.length);
  const extent = { width: 0.1, height: 0.1 };
  let [left, top] = [0, 0];
  for (const { nodes, axes, width, height } of boxes) {
    if (left > 0 && left + width > Math.sqrt(1.9 * area))
      [left, top] = [0, extent.height + GAP_DOWN];
    for (let i = 0; i < nodes.length; i++) points[nodes[i]] = [left + axes[0][i], top + axes[1][i]];
    extent.width = Math.max(extent.width, left + width);
    extent.height = Math.max(extent.height, top + height);
    left += width + GAP_ACROSS;
  }
  return { points, ...extent };
}
