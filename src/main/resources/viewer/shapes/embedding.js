const PIVOTS = 24;
const POWER_STEPS = 60;

/**
 * Makes up coordinates for a graph that has none, by pivot multidimensional scaling: count the hops
 * from a few distant nodes to all others, and keep the two directions in which those counts vary
 * most. It is linear in the size of the graph, and gives the same picture every time.
 *
 * @param {number} size
 * @param {Int32Array} arcs Pairs of nodes.
 * @returns {Float64Array} Pairs of x and y.
 */
export function embed(size, arcs) {
  const columns = centred(pivotHops(size, arcs));
  const products = columns.map((a) => columns.map((b) => dot(a, b)));
  const first = strongestDirection(products, null);
  const axes = [first, strongestDirection(products, first)].map((weights) => {
    const axis = new Float64Array(size);
    columns.forEach((column, i) => column.forEach((v, node) => (axis[node] += v * weights[i])));
    // The lengths of these axes are proportional to the square of the graph's extent along them.
    const length = Math.sqrt(Math.sqrt(dot(axis, axis))) || 1;
    return axis.map((value) => value / length);
  });
  const extent = axes[0].reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  // Nodes that are equally far from every pivot would otherwise hide each other.
  const nudge = extent / Math.sqrt(size) / 6;
  return Float64Array.from({ length: 2 * size }, (_, i) => {
    const node = i >> 1;
    return axes[i % 2][node] + nudge * Math.sin(node * 2.4 + (i % 2) * (Math.PI / 2));
  });
}

/** Each pivot is the node farthest from those before it. @param {number} size @param {Int32Array} arcs */
function pivotHops(size, arcs) {
  const neighbours = Array.from({ length: size }, () => /** @type {number[]} */ ([]));
  arcs.forEach((node, i) => neighbours[node].push(arcs[i ^ 1]));
  const toPivots = new Float64Array(size).fill(Infinity);
  /** @type {Float64Array[]} */
  const columns = [];
  let pivot = neighbours.reduce(
    (best, list, i) => (list.length > neighbours[best].length ? i : best),
    0,
  );
  while (columns.length < Math.min(PIVOTS, size)) {
    const hops = new Float64Array(size).fill(-1);
    const queue = [pivot];
    hops[pivot] = 0;
    for (const node of queue) {
      for (const next of neighbours[node]) {
        if (hops[next] >= 0) continue;
        hops[next] = hops[node] + 1;
        queue.push(next);
      }
    }
    for (const node of queue) toPivots[node] = Math.min(toPivots[node], hops[node]);
    pivot = queue.reduce((best, node) => (toPivots[node] > toPivots[best] ? node : best));
    // Disconnected nodes have no distance, so they are given a varying medium one.
    const most = hops[queue[queue.length - 1]] + 1;
    const turn = columns.length + 1;
    columns.push(hops.map((n, node) => (n < 0 ? most * (0.6 + 0.2 * Math.sin(node * turn)) : n)));
  }
  return columns;
}

/** Squares the distances, and takes out the mean of each row and column. @param {Float64Array[]} columns */
function centred(columns) {
  const squares = columns.map((column) => {
    const mean = dot(column, column) / column.length;
    return column.map((hops) => hops * hops - mean);
  });
  const means = squares[0].map(
    (_, node) => squares.reduce((sum, column) => sum + column[node], 0) / squares.length,
  );
  return squares.map((column) => column.map((value, node) => value - means[node]));
}

/** By power iteration. @param {number[][]} matrix @param {number[] | null} excluded */
function strongestDirection(matrix, excluded) {
  let vector = matrix.map((_, i) => Math.sin(i * i + (excluded ? 2 : 1)));
  for (let step = 0; step < POWER_STEPS; step++) {
    const product = matrix.map((row) => dot(row, vector));
    const overlap = excluded ? dot(product, excluded) : 0;
    const rest = product.map((value, i) => value - overlap * (excluded?.[i] ?? 0));
    const length = Math.hypot(...rest) || 1;
    vector = rest.map((value) => value / length);
  }
  return vector;
}

/** @param {ArrayLike<number>} a @param {ArrayLike<number>} b */
function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
