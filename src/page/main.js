// Fills in the page from its report. Names reach the document only as text nodes.
/* global Viewport, circuitView, connect, counted, geneLists, geneView, matrixView, networkView,
   partitionView, treeView */

const byId = (id) => document.getElementById(id);

function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

function showHeading(report) {
  const title = `inquest ${report.command || ""}`;
  document.title = `${title}: ${report.verdict}`;
  byId("command").textContent = title;
  byId("verdict").textContent = report.verdict;
  const unfinished = ["unfinished", "poor"].includes(report.verdict) || Boolean(report.message);
  byId("verdict").classList.toggle("unfinished", unfinished);
  byId("shown").textContent = [report.shown, report.message].filter(Boolean).join("\n");

  const used = (report.questions || 0) + (report.reused || 0);
  const brute = report.brute_force || 0;
  const written = (count) =>
    count < 1e12 ? Math.round(count).toLocaleString("en") : count.toExponential(1);
  for (const [name, count] of Object.entries({ Questions: used, "Brute force": brute })) {
    if (!count) continue;
    const bar = element("i");
    bar.style.width = `${(100 * count) / Math.max(used, brute)}%`;
    byId("cost").append(element("span", name), bar, element("b", written(count)));
  }
  const notes = [
    !unfinished && used && brute >= 2 * used && `${written(brute / used)} times fewer`,
    report.reused && `${written(report.reused)} reused`,
    report.seconds && `${Number(report.seconds.toPrecision(2))} s`,
  ];
  byId("cost").append(element("p", notes.filter(Boolean).join(" · ")));
}

function search(viewport, query, step) {
  const wanted = query.trim().toLowerCase();
  const lower = viewport.view.names.map((name) => name.toLowerCase());
  const matches = wanted ? lower.flatMap((name, i) => (name.includes(wanted) ? [i] : [])) : [];
  const current = matches.indexOf(step ? viewport.focus : lower.indexOf(wanted));
  const next = (Math.max(current, 0) + step + matches.length) % matches.length;
  Object.assign(viewport, { matches: new Set(matches), focus: -1 });
  if (matches.length) {
    byId("found").textContent =
      `${next + 1} of ${matches.length}: ${viewport.view.names[matches[next]]}`;
    viewport.centreOn(matches[next]);
  } else {
    byId("found").textContent = wanted && "No such name";
    viewport.draw();
  }
}

// A row is a list of names, or a line of words.
function addList(heading, rows) {
  const [MOST_ROWS, MOST_NAMES] = [1000, 2000];
  const more = (all, most) =>
    all.length > most ? [`and ${counted(all.length - most, "more", "more")}`] : [];
  const chip = (name) => {
    const made = element("span", name);
    made.addEventListener("click", () => {
      byId("find").value = name;
      byId("find").dispatchEvent(new Event("input"));
    });
    return [made, " "];
  };
  const line = (row) =>
    typeof row === "string"
      ? element("li", row)
      : element("li", ...row.slice(0, MOST_NAMES).flatMap(chip), ...more(row, MOST_NAMES));
  const list = element("ul", ...rows.slice(0, MOST_ROWS).map(line), ...more(rows, MOST_ROWS));
  document.querySelector("aside").append(element("h2", heading), list);
}

// Each view is made when it is first chosen.
function networkViews(graph, marked, viewport) {
  const views = [
    ["Network", () => networkView(graph, marked, viewport)],
    ["Matrix", () => matrixView(graph, marked, viewport)],
  ];
  return graph.neighbours.flat().length > 16 * graph.names.length ? views.reverse() : views;
}

function conflictViews({ items, conflicts, drop, masking }, viewport) {
  if (drop.length) addList(`Drop ${counted(drop.length, "item")}`, [drop]);
  addList(counted(conflicts.length, "conflict"), conflicts);
  const maskers = [...new Set(masking.flatMap((mask) => mask.passes_with))];
  if (maskers.length)
    addList(`${counted(masking.length, "conflict")} passed together with`, [maskers]);
  if (!conflicts.length) {
    const caption = `No conflict was found among ${counted(items.length, "item")}.`;
    return networkViews(connect(items, caption, []), new Set(), viewport).slice(0, 1);
  }
  const involved = [...new Set(conflicts.flat())];
  const caption =
    `${involved.length.toLocaleString("en")} of ${counted(items.length, "item")} are in a conflict. ` +
    "Orange: to drop." +
    (conflicts.some(({ length }) => length === 1) ? " Ringed: fails alone." : "") +
    (conflicts.some(({ length }) => length > 2) ? " Square: joins three or more." : "");
  return networkViews(connect(involved, caption, conflicts), new Set(drop), viewport);
}

function graphViews({ vertices, edges }, viewport) {
  const groups = edges.map(([a, b]) => (a === b ? [a] : [a, b]));
  const weights = edges.some((edge) => edge[2] !== 1) ? edges.map((edge) => edge[2]) : [];
  const caption =
    `${counted(vertices.length, "vertex", "vertices")} and ${counted(edges.length, "edge")}.` +
    (groups.some(({ length }) => length === 1) ? " Ringed: has a loop." : "") +
    (weights.length ? " Point at a vertex for its weights." : "");
  return networkViews(connect(vertices, caption, groups, weights), new Set(), viewport);
}

function viewsOf(result, viewport) {
  if (result.parent) return [["Tree", () => treeView(result, viewport)]];
  if (result.wires) return [["Circuit", () => circuitView(result, viewport)]];
  if (result.rules) return [["Network", () => geneView(result, viewport)]];
  if (result.conflicts) return conflictViews(result, viewport);
  if (result.edges) return graphViews(result, viewport);
  const components = [...result.components].sort((a, b) => b.length - a.length);
  addList(counted(components.length, "component"), components);
  return [["Components", () => partitionView(components, viewport)]];
}

function main() {
  const report = JSON.parse(byId("report").textContent);
  showHeading(report);
  byId("picture").hidden = !report.result;
  if (!report.result) return;

  const clusters = (report.clusters?.groups || []).filter(({ length }) => length > 1);
  if (clusters.length) addList(counted(clusters.length, "cluster"), clusters);
  if (report.result.rules) geneLists(report).forEach((list) => addList(...list));

  const viewport = new Viewport(document.querySelector("canvas"), byId("caption"));
  const buttons = viewsOf(report.result, viewport).map(([name, make]) => {
    const button = element("button", name);
    let view;
    button.addEventListener("click", () => {
      buttons.forEach((other) => other.setAttribute("aria-pressed", other === button));
      viewport.show((view = view || make()));
    });
    return button;
  });
  if (buttons.length > 1) byId("views").append(...buttons);
  buttons[0].click();

  const field = byId("find");
  field.addEventListener("input", () => search(viewport, field.value, 0));
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter") search(viewport, field.value, event.shiftKey ? -1 : 1);
  });
  byId("zoom-in").addEventListener("click", () => viewport.zoom(1.8));
  byId("zoom-out").addEventListener("click", () => viewport.zoom(1 / 1.8));
  byId("fit").addEventListener("click", () => viewport.fit());
}

main();
