// Words, numbers and their widths.

// Figures keep their layout in other programs, which all have a font of these widths.
const FONT_FAMILY = "Arial, Helvetica, 'Liberation Sans', sans-serif";
const FONT = `12px ${FONT_FAMILY}`;
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: FONT });

function textWidth(text) {
  return ruler.measureText(text).width;
}

// Similar names tend to differ at an end, so it is the middle that goes.
function shorten(text, most) {
  const letters = text.length > most ? [...text] : [];
  if (letters.length <= most) return text;
  const kept = Math.floor((most - 1) / 2);
  return `${letters.slice(0, most - 1 - kept).join("")}…${letters.slice(-kept).join("")}`;
}

// Measures only the longest, since there may be very many.
function widest(texts, most = Infinity) {
  const longest = [...texts].sort((a, b) => b.length - a.length).slice(0, 200);
  return Math.max(0, ...longest.map((text) => textWidth(shorten(text, most))));
}

function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

function counted(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

// Rounded down, so that only all is 100%.
function percent(part, whole = 1) {
  return `${whole ? Math.floor((100 * part) / whole + 1e-9) : 100}%`;
}

function rounded(number, digits = 5) {
  return String(Number(number.toPrecision(digits)));
}
