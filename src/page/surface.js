// What a view is drawn on: the screen, or a figure that is being saved. A view has
//   width, height     its extent, in its own units
//   names             what it labels
//   keys              optional: the names, and then anything else that can be selected
//   points            the [x, y] of each key, and then of anything else that the view places
//   readableScale     the pixels per unit at which names can be read; figureScale may ask for more
//   legibleScale      optional: from here on, a picture that fits is not zoomed to show a name
//   isText            optional: it opens at its top, and readable even if it does not fit
//   margins(surface)  pixels to keep free around it: [left, top, right, bottom]
//   draw(surface)     which paints it
//   caption           a sentence on what it shows
//   legend()          optional: entries of a shape, a colour and a text
//   span(a, b)        optional: [left, right] of what lies between two heights. Zooming then
//                     stretches only the vertical, and fits that span to the width, as suits a tree
//   pick(surface, x, y)  optional: the index of the key at a pixel, or -1
/* global FONT, shorten, textWidth */

class Surface {
  // `theme` is the element whose style holds the colours.
  constructor(ctx, theme) {
    Object.assign(this, { ctx, theme, isFigure: false, matches: new Set(), highlighted: -1 });
  }

  x(units) {
    return this.left + units * (this.view.span ? this.xScale : this.scale);
  }

  y(units) {
    return this.top + units * this.scale;
  }

  pixelOf(index) {
    const [x, y] = this.view.points[index];
    return [this.x(x), this.y(y)];
  }

  isVisible(x, y, margin) {
    return x > -margin && x < this.width + margin && y > -margin && y < this.height + margin;
  }

  // A colour of the style sheet by its name, or one that is spelt out.
  colour(name) {
    if (name.startsWith("#")) return name;
    if (!this.colours.has(name))
      this.colours.set(name, getComputedStyle(this.theme).getPropertyValue(`--${name}`).trim());
    return this.colours.get(name);
  }

  // Strokes whatever trace() adds to the path.
  stroke(colour, width, trace, dashes = []) {
    Object.assign(this.ctx, { strokeStyle: this.colour(colour), lineWidth: width });
    this.ctx.setLineDash(dashes);
    this.ctx.beginPath();
    trace(this.ctx);
    this.ctx.stroke();
  }

  line(colour, width, from, to, dashes = []) {
    const trace = (ctx) => {
      ctx.moveTo(...from);
      ctx.lineTo(...to);
    };
    this.stroke(colour, width, trace, dashes);
  }

  box(colour, x, y, width, height) {
    this.ctx.fillStyle = this.colour(colour);
    this.ctx.fillRect(x, y, width, height);
  }

  dot(colour, x, y, radius) {
    if (!this.isVisible(x, y, radius)) return;
    this.ctx.fillStyle = this.colour(colour);
    this.ctx.beginPath();
    this.ctx.arc(x, y, radius, 0, 2 * Math.PI);
    this.ctx.fill();
  }

  ring(colour, x, y, radius) {
    this.stroke(colour, 1.5, (ctx) => ctx.arc(x, y, radius, 0, 2 * Math.PI));
  }

  // Returns the left and right ends of the text.
  write(text, x, y, { align = "left", colour = "ink", behind = null } = {}) {
    const width = textWidth(text);
    const start = x - { left: 0, center: width / 2, right: width }[align];
    if (behind) this.box(behind, start - 2, y - 7, width + 4, 14);
    this.ctx.fillStyle = this.colour(colour);
    this.ctx.fillText(text, start, y);
    return [start, start + width];
  }

  // A name as it is written. A figure has it whole, and so has the screen once it is pointed at.
  textOf(index, most = Infinity) {
    const isWhole = this.isFigure || index === this.highlighted;
    return shorten(this.view.names[index], isWhole ? Infinity : most);
  }

  // Writes a name. One that was found or is pointed at gets a background, on which only ink reads.
  label(index, x, y, style = {}) {
    const isMarked = this.matches.has(index) || index === this.highlighted;
    const look = isMarked ? { ...style, colour: "ink", behind: "mark" } : style;
    const [left, right] = this.write(this.textOf(index, style.most), x, y, look);
    this.labels.push({ index, left, right, y });
    return right;
  }

  paint() {
    Object.assign(this, { colours: new Map(), labels: [] });
    Object.assign(this.ctx, { font: FONT, textBaseline: "middle" });
    this.box("paper", 0, 0, this.width, this.height);
    this.view.draw(this);
  }
}
