// The lists beside the picture. A list is a heading and rows, and a row is a text or an array of
// parts: texts, links from link(), and code(). Users' text reaches the document only as text nodes.
/* global counted */

const byId = (id) => document.getElementById(id);

function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

function button(text, action) {
  const made = element("button", text);
  made.addEventListener("click", () => action(made));
  return made;
}

// Selects `key` when it is clicked.
function link(key, text = key) {
  return { key, text };
}

function links(names, between = ", ") {
  return names.flatMap((name, i) => (i ? [between, link(name)] : [link(name)]));
}

// Stands on lines of its own, as a command or a rule does. Without a text it is nothing.
function code(text) {
  return text ? { code: text } : "";
}

const partsOf = (row) => (Array.isArray(row) ? row : [row]);

function plainText(row) {
  const textOf = (part, i) =>
    typeof part === "string" ? part : part.code ? (i ? "\n" : "") + part.code : part.text;
  return partsOf(row).map(textOf).join("");
}

// The clipboard's own interface is closed to a page in a notebook, where the older command works.
function copyButton(text) {
  return button("Copy", async (pressed) => {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text());
      event.preventDefault();
    };
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(text());
    } catch (_) {
      document.addEventListener("copy", fill);
      isCopied = document.execCommand("copy");
      document.removeEventListener("copy", fill);
    }
    pressed.textContent = isCopied ? "Copied" : "Cannot copy";
    setTimeout(() => (pressed.textContent = "Copy"), 1500);
  });
}

function renderPart(part, choose) {
  if (typeof part === "string") return part;
  if (part.code)
    return element(
      "pre",
      copyButton(() => part.code),
      element("code", part.code),
    );
  const made = Object.assign(element("a", part.text), { href: "#", draggable: false });
  made.addEventListener("click", (event) => {
    event.preventDefault();
    choose(part.key);
  });
  return made;
}

// Shows about `most` parts at first, and a button for the rest. Copying always takes all.
function renderList([heading, rows], choose, most = Infinity) {
  const list = element("ul");
  const fill = (room) => {
    list.replaceChildren();
    for (const parts of rows.map(partsOf)) {
      const item = list.appendChild(element("li"));
      for (const part of parts) {
        if (room-- <= 0) {
          const words = rows.length > 1 ? `Show all ${counted(rows.length, "row")}` : "Show all";
          item.append(
            " ",
            button(words, () => fill(Infinity)),
          );
          return;
        }
        item.append(renderPart(part, choose));
      }
    }
  };
  fill(most);
  const bar = element("div", element("h2", heading));
  const isOneCode = rows.length === 1 && partsOf(rows[0]).every((part) => part.code);
  if (!isOneCode) bar.append(copyButton(() => [heading, ...rows.map(plainText)].join("\n")));
  return element("section", bar, list);
}

function showLegend(view) {
  const entries = (view.legend ? view.legend() : []).map(({ shape, colour, text }) => {
    if (!shape) return element("li", text);
    const symbol = Object.assign(element("i"), { className: shape });
    symbol.style.color = colour.startsWith("#") ? colour : `var(--${colour})`;
    return element("li", symbol, text);
  });
  byId("caption").textContent = view.caption;
  byId("legend").replaceChildren(...entries);
}
