// A circuit, with the gate of each wire.
/* global code, counted, layeredView, link, links */

function circuitView({ wires, output }) {
  const names = wires.map((wire) => wire.name);
  const number = new Map(names.map((name, i) => [name, i]));
  const edges = wires.flatMap((wire, to) =>
    wire.inputs.map((name) => {
      const dashed = wire.presumed.includes(name);
      return { from: number.get(name), to, colour: dashed ? "warning" : "faint", dashed };
    }),
  );
  const view = layeredView(names, edges, output);
  const presumed = edges.filter((edge) => edge.dashed).length;
  const legend = () => [
    { shape: "square", colour: "accent", text: `Observed: ${output}` },
    ...(presumed
      ? [
          {
            shape: "dashed",
            colour: "warning",
            text: `Presumed, not proven: ${counted(presumed, "edge")}`,
          },
        ]
      : []),
  ];
  const caption = `${counted(names.length, "wire")} in ${counted(
    view.depth,
    "layer",
  )}, flowing down.`;
  return { ...view, caption, legend };
}

function circuitContent({ result }) {
  const { wires } = result;
  function details(name) {
    const { formula, inputs, presumed } = wires.find((wire) => wire.name === name);
    const readers = wires.filter((wire) => wire.inputs.includes(name)).map((wire) => wire.name);
    return [
      formula && code(`${name} = ${formula}`),
      inputs.length ? ["Reads ", ...links(inputs)] : "Reads nothing",
      presumed.length && ["Presumed, not proven: ", ...links(presumed)],
      readers.length && ["Read by ", ...links(readers)],
    ].filter(Boolean);
  }
  const gateRow = ({ name, formula, inputs }) =>
    formula ? [link(name), ` = ${formula}`] : [link(name), " reads ", ...links(inputs)];
  return {
    details,
    names: wires.map((wire) => wire.name),
    views: [["Circuit", () => circuitView(result)]],
    lists: [
      [
        "Presumed, not proven",
        wires
          .filter((wire) => wire.presumed.length)
          .map((wire) => [link(wire.name), " reads ", ...links(wire.presumed)]),
      ],
      ["Gates", wires.filter((wire) => wire.inputs.length).map(gateRow)],
    ],
  };
}
