// Finding names.
/* global button, byId, counted */

const kindOf = (letter = "") =>
  /\p{N}/u.test(letter) ? "digit" : /\p{L}/u.test(letter) && "letter";

// Whether the text is in the name as whole words or numbers: 2 is in "plate2", and not in "plate12".
function holdsWhole(name, text) {
  const parts = (a, b) => !kindOf(a) || kindOf(a) !== kindOf(b);
  for (let at = name.indexOf(text); at >= 0; at = name.indexOf(text, at + 1))
    if (parts(text[0], name[at - 1]) && parts(text[text.length - 1], name[at + text.length]))
      return true;
  return false;
}

// The closest kind of match that there is, and `all` the names that hold the text in any way.
function matchNames(names, typed) {
  const text = typed.trim();
  const lower = text.toLowerCase();
  const all = text ? names.filter((name) => name.toLowerCase().includes(lower)) : [];
  const kinds = [
    (name) => name === typed,
    (name) => name === text,
    (name) => holdsWhole(name, text),
    (name) => name.includes(text),
    (name) => name.toLowerCase() === lower,
    () => true,
  ];
  const closest = kinds.find((kind) => all.some(kind));
  return { best: closest ? all.filter(closest) : [], all };
}

// `show(found, name)` lights the matches and selects one of them, or null.
function setUpFind(names, show) {
  const field = byId("find");
  let [found, all, at] = [[], [], 0];

  function tell() {
    const text = field.value.trim();
    const words = [
      found.length ? `${at + 1} of ${found.length}: ${found[at]}` : text && "No such name",
    ];
    if (found.length && !found[at].includes(text)) words.push(" (upper and lower case differ)");
    if (all.length > found.length) {
      const more = counted(all.length - found.length, "looser match", "looser matches");
      words.push(" ", button(`Add ${more}`, widen));
    }
    byId("found").replaceChildren(...words);
    show(found, found.length ? found[at] : null);
  }

  function widen() {
    [found, at] = [all, all.indexOf(found[at])];
    tell();
    field.focus();
  }

  // On a phone, the details would otherwise cover what is found.
  field.addEventListener("focus", () => scrollTo(0, byId("picture").offsetTop));
  field.addEventListener("input", () => {
    ({ best: found, all } = matchNames(names, field.value));
    at = 0;
    tell();
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !found.length) return;
    at = (at + (event.shiftKey ? found.length - 1 : 1)) % found.length;
    tell();
  });
}
