// A reduction: what is left of a list, a text or bytes.
/* global code, counted, link, percent, rowsView */

// Sixteen bytes a line, in hexadecimal.
function hexLines(base64) {
  const bytes = [...atob(base64)].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, "0"));
  return Array.from({ length: Math.ceil(bytes.length / 16) }, (_, i) =>
    bytes.slice(16 * i, 16 * i + 16).join(" "),
  );
}

function reducedList({ result: kept, item_names: names = kept }, caption) {
  const places = new Map(names.map((name, i) => [name, i + 1]));
  const isKept = new Set(kept);
  const rows = kept.map((name) => ({ name, lead: String(places.get(name)) }));
  const legend = [{ text: "The numbers are places in the whole list." }];
  return {
    names,
    views: [["Items", () => rowsView(rows, { caption, legend })]],
    lists: [[`${counted(kept.length, "item")} left`, kept.map((name) => [link(name)])]],
    details: (name) => [
      `Item ${places.get(name)} of ${names.length}: ${isKept.has(name) ? "kept" : "removed"}`,
    ],
  };
}

function reducedFile({ result }, caption) {
  const isText = typeof result === "string";
  const lines = isText ? result.replace(/\n$/, "").split(/\r?\n/) : hexLines(result.base64);
  const shown = lines.map((line) => line.replace(/\t/g, "    "));
  const rows = shown.map((line, i) => ({
    name: line.trim() ? line : undefined,
    lead: String(isText ? i + 1 : 16 * i),
  }));
  return {
    names: [...new Set(shown.filter((line) => line.trim()))],
    views: [["Lines", () => rowsView(rows, { caption })]],
    lists: [
      [
        isText ? "What is left" : "What is left, in hexadecimal",
        [code(isText ? result : lines.join("\n")) || "Nothing"],
      ],
    ],
    titleOf: (line) =>
      `Line ${shown.flatMap((other, i) => (other === line ? [i + 1] : [])).join(", ")}`,
    details: (line) => [code(lines[shown.indexOf(line)])],
  };
}

function reduceContent(report) {
  const { size, original_size: original } = report;
  const isList = Array.isArray(report.result);
  const caption =
    `${size.toLocaleString("en")} of ${counted(original, isList ? "item" : "byte")} are left: ` +
    `${percent(original - size, original)} was removed.`;
  return (isList ? reducedList : reducedFile)(report, caption);
}
