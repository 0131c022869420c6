// A tree with its support, guesses, clusters and metadata. An inner node's key is its number.
/* global counted, layOutTree, link, links, makeColouring, rounded, treeView */

function describeTree({ result, likelihood, guessed_items: guessed = [] }) {
  const layout = layOutTree(result);
  const nodes = [...result.parent.keys()];
  const tips = nodes.filter((node) => result.name[node] !== null);
  tips.sort((a, b) => layout.row[a] - layout.row[b]);
  const inner = nodes.filter((node) => node > 0 && result.name[node] === null);
  const supported = inner.filter((node) => result.support[node] !== null);
  const weakBelow = likelihood ? 0.95 : 0.7; // the usual limits of aBayes and of resampling
  const weak = supported.filter((node) => result.support[node] < weakBelow);
  const names = tips.map((node) => result.name[node]);
  return {
    ...result,
    ...layout,
    tips,
    inner,
    names,
    supported,
    weak,
    weakBelow,
    guessed: new Set(guessed),
  };
}

function treeContent(report) {
  const tree = describeTree(report);
  const { names, length, support, leaves, first } = tree;
  const nodeOf = new Map(names.map((name, i) => [name, tree.tips[i]]));
  const { groups = [], incomplete_items: incomplete = [] } = report.clusters || {};
  const clusters = groups.filter((group) => group.length > 1);
  const clusterOf = new Map(clusters.flatMap((group, i) => group.map((name) => [name, i + 1])));
  const { columns = [], rows = {}, colour_by: chosen = 0 } = report.metadata || {};
  const cells = new Map(Object.entries(rows));

  const clusterText = (name) => (clusterOf.has(name) ? `cluster ${clusterOf.get(name)}` : "");
  const makers = [
    ...columns.map((title, i) => [
      title || `Column ${i + 1}`,
      (name) => cells.get(name)?.[i] || "",
    ]),
    ...(clusters.length ? [["Cluster", clusterText, true]] : []),
  ];
  const made = [];
  function colouring() {
    const index = content.colouring;
    if (index === makers.length) return null;
    const [title, valueOf, repeats] = makers[index];
    return (made[index] = made[index] || makeColouring(title, names, valueOf, repeats));
  }

  const titleOf = (key) =>
    typeof key === "string" ? key : `Branch to ${counted(leaves[key], "leaf", "leaves")}`;

  function details(key) {
    const node = typeof key === "string" ? nodeOf.get(key) : key;
    const cluster = clusterOf.get(key);
    return [
      support[node] !== null &&
        `Support ${rounded(support[node], 3)}${
          support[node] < tree.weakBelow ? ", which is weak" : ""
        }`,
      tree.hasLengths && `Branch length ${rounded(length[node])}`,
      tree.hasLengths && `${rounded(tree.depth[node])} from the root`,
      tree.guessed.has(key) && "Placed by guess: too few distances show where it belongs",
      incomplete.includes(key) && "Over a tenth of its data is missing",
      ...(cells.get(key) || []).map((cell, i) => cell && `${makers[i][0]}: ${cell}`),
      cluster && [`Cluster ${cluster}: `, ...links(clusters[cluster - 1])],
      tree.parent[node] > 0 && ["Above it: ", link(tree.parent[node], titleOf(tree.parent[node]))],
      key === node && links(names.slice(first[node], first[node] + leaves[node])),
    ].filter(Boolean);
  }

  const weakRow = (node) => [
    link(node, titleOf(node)),
    `, with ${names[first[node]]}: ${rounded(support[node], 3)}`,
  ];
  const content = {
    ...{ names, titleOf, details },
    views: [["Tree", () => treeView(tree, colouring)]],
    colourings: [...makers.map(([title]) => title), "Nothing"],
    colouring: chosen,
    lists: [
      ["Placed by guess", tree.guessed.size ? [links([...tree.guessed])] : []],
      [
        counted(clusters.length, "cluster"),
        clusters.map((group, i) => [`${i + 1}: `, ...links(group)]),
      ],
      [
        "Clustered with over a tenth of their data missing",
        incomplete.length ? [links(incomplete)] : [],
      ],
      [
        counted(tree.weak.length, "weak branch", "weak branches"),
        [...tree.weak].sort((a, b) => support[a] - support[b]).map(weakRow),
      ],
    ],
  };
  return content;
}
