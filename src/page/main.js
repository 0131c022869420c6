// Fills in the page from its report. Each kind of result has a function that gives its content:
//   names         all that can be found, whether or not a view shows it
//   views         pairs of a title and a function that makes the view
//   lists         for the panel, as panel.js describes them; those without rows are left out
//   details(key)  the rows about one name or other key; titleOf(key) may give their heading
//   colourings    optional: their titles; `colouring` is the index in use, which the page changes
/* global Viewport, bisectContent, button, byId, circuitContent, code, conflictsContent, element,
   geneContent, graphContent, orderContent, partitionContent, plainText, reduceContent, renderList,
   saveFile, savePng, saveSvg, setUpFind, showLegend, treeContent */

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

function contentOf(report) {
  const { result } = report;
  if ("original_size" in report) return reduceContent(report);
  const kinds = {
    parent: treeContent,
    wires: circuitContent,
    rules: geneContent,
    conflicts: conflictsContent,
    edges: graphContent,
    components: partitionContent,
    candidates: bisectContent,
    findings: orderContent,
  };
  return kinds[Object.keys(kinds).find((member) => result[member])](report);
}

// Each view is made when it is first chosen.
function offerViews(content, viewport) {
  const buttons = content.views.map(([title, make]) => {
    let view;
    return button(title, (pressed) => {
      buttons.forEach((other) => other.setAttribute("aria-pressed", other === pressed));
      showLegend((view = view || make()));
      viewport.show(view);
    });
  });
  if (buttons.length > 1) byId("views").append(...buttons);
  buttons[0].click();
}

function offerColourings(content, viewport) {
  if (!content.colourings || content.colourings.length < 2) return;
  const menu = byId("colouring");
  content.colourings.forEach((title) => menu.append(element("option", title)));
  menu.selectedIndex = content.colouring;
  menu.parentElement.hidden = false;
  menu.addEventListener("change", () => {
    content.colouring = menu.selectedIndex;
    showLegend(viewport.view);
    viewport.resize();
  });
}

function offerFiles(report, viewport) {
  const stem = (report.command || "result").replace(/\W+/g, "-");
  const say = (words) => (byId("saved").textContent = words);
  const files = [...(report.files || [])];
  if (!files.some(({ name }) => name === "result.json"))
    files.push({ name: "result.json", text: `${JSON.stringify(report.result)}\n` });
  byId("save").append(
    button("SVG", () => saveSvg(viewport.view, `${stem}.svg`)),
    button("PNG", () => savePng(viewport.view, `${stem}.png`, say)),
    ...files.map((file) => button(file.name, () => saveFile(file))),
  );
}

// Returns the viewport, and choose(key), which selects a key and brings it into sight.
function setUpSelection(content) {
  const titleOf = content.titleOf || String;
  const viewport = new Viewport(document.querySelector("canvas"), { hover, select });

  function hover(key) {
    const rows = key === null ? [] : [titleOf(key), ...content.details(key).slice(0, 30)];
    byId("pointed").textContent = rows.map(plainText).join(" · ").slice(0, 1000);
  }

  function select(key, found = viewport.found) {
    const panel = byId("details");
    panel.replaceChildren();
    if (key !== null) {
      const section = renderList([titleOf(key), content.details(key)], choose);
      section.firstChild.append(button("Close", () => select(null)));
      panel.append(section);
      panel.scrollTop = 0;
    }
    document.body.classList.toggle("selecting", key !== null);
    viewport.mark(found, key);
  }

  function choose(key, found) {
    viewport.centreOn(key);
    select(key, found);
  }

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") select(null);
    if (event.key !== "/" || event.target === byId("find")) return;
    event.preventDefault();
    byId("find").focus();
  });
  return { viewport, choose };
}

// The messages may warn, and so come first, unless they repeat the lists' commands.
function showLists(lists, { messages = "", reproduce }, choose) {
  const MOST_PARTS = 600;
  const said = ["Messages of the run", [code(messages.trim())].filter(Boolean)];
  for (const list of reproduce ? [...lists, said] : [said, ...lists])
    if (list[1].length) byId("lists").append(renderList(list, choose, MOST_PARTS));
}

function main() {
  const report = JSON.parse(byId("report").textContent);
  showHeading(report);
  if (report.result === null || report.result === undefined) {
    byId("picture").hidden = true;
    showLists([], report);
    return;
  }

  const content = contentOf(report);
  const { viewport, choose } = setUpSelection(content);
  showLists(content.lists, report, choose);
  offerColourings(content, viewport);
  offerFiles(report, viewport);
  offerViews(content, viewport);
  setUpFind(content.names, (found, name) => choose(name, found));
  byId("zoom-in").addEventListener("click", () => viewport.zoom(1.8));
  byId("zoom-out").addEventListener("click", () => viewport.zoom(1 / 1.8));
  byId("fit").addEventListener("click", () => viewport.fit());
}

main();
