// The part of a canvas's context that views use, which builds an SVG. Text stays text, so that it
// can be searched and edited.
/* global FONT_FAMILY */

const SVG = "http://www.w3.org/2000/svg";

// XML has no way to write most control characters.
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const brief = (number) => Math.round(100 * number) / 100;

class SvgContext {
  constructor(width, height) {
    Object.assign(this, { globalAlpha: 1, dashes: [], path: [], turn: 0 });
    this.root = document.createElementNS(SVG, "svg");
    const font = { "font-family": FONT_FAMILY, "font-size": 12 };
    const attributes = { width, height, viewBox: `0 0 ${width} ${height}`, ...font };
    Object.entries(attributes).forEach((attribute) => this.root.setAttribute(...attribute));
  }

  add(tag, attributes) {
    const made = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes))
      made.setAttribute(name, typeof value === "number" ? brief(value) : value);
    if (this.globalAlpha < 1) made.setAttribute("opacity", this.globalAlpha);
    if (this.turn) made.setAttribute("transform", `rotate(${brief((180 * this.turn) / Math.PI)})`);
    this.root.append("\n", made);
    return made;
  }

  step(command, ...numbers) {
    this.path.push(command + numbers.map(brief).join(" "));
  }

  beginPath() {
    this.path = [];
  }

  moveTo(...point) {
    this.step("M", ...point);
  }

  lineTo(...point) {
    this.step("L", ...point);
  }

  bezierCurveTo(...points) {
    this.step("C", ...points);
  }

  rect(x, y, width, height) {
    this.step("M", x, y, x + width, y, x + width, y + height, x, y + height);
    this.step("Z");
  }

  // Always a whole circle.
  arc(x, y, radius) {
    this.step("M", x - radius, y);
    for (const end of [x + radius, x - radius]) this.step("A", radius, radius, 0, 1, 0, end, y);
  }

  rotate(angle) {
    this.turn += angle;
  }

  setLineDash(dashes) {
    this.dashes = dashes;
  }

  // In pieces, since XML parsers limit the length of an attribute.
  stroke() {
    const style = { fill: "none", stroke: this.strokeStyle, "stroke-width": this.lineWidth };
    if (this.dashes.length) style["stroke-dasharray"] = this.dashes.join(" ");
    for (let start = 0, end; start < this.path.length; start = end) {
      for (end = start + 2000; end < this.path.length && this.path[end][0] !== "M"; ) end++;
      this.add("path", { d: this.path.slice(start, end).join(""), ...style });
    }
  }

  fill() {
    this.add("path", { d: this.path.join(""), fill: this.fillStyle });
  }

  fillRect(x, y, width, height) {
    this.add("rect", { x, y, width, height, fill: this.fillStyle });
  }

  // `y` is the middle. Few programs know SVG's own way of saying so.
  fillText(text, x, y) {
    const made = this.add("text", { x, y: y + 4, fill: this.fillStyle });
    made.textContent = text.replace(NOT_XML, "\ufffd");
    if (/^\s|\s\s/.test(text))
      made.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  }

  toString() {
    const markup = new XMLSerializer().serializeToString(this.root);
    return `<?xml version="1.0" encoding="UTF-8"?>\n${markup}\n`;
  }
}
