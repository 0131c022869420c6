// The canvas, with panning, zooming and pointing. It shows one view at a time. A view has
//   width, height   its extent, in its own units
//   names           what can be found
//   points          the [x, y] of each name, and then of anything else that the view places
//   readableScale   the pixels per unit at which names can be read
//   draw()          which paints it
//   caption         a line of text; describe(i) may say more about one name
//   span(a, b)      optional: [left, right] of what lies between two heights. Zooming then stretches
//                   only the vertical, and fits that span to the width, as suits a tree
//   margins         pixels to keep free around it: [left, top, right, bottom]

class Viewport {
  constructor(canvas, caption) {
    Object.assign(this, { canvas, caption, ctx: canvas.getContext("2d") });
    Object.assign(this, { matches: new Set(), focus: -1, hovered: -1 });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const steps = event.deltaMode ? event.deltaY / 3 : event.deltaY / 100;
      this.zoom(1.3 ** -steps, event.offsetX, event.offsetY);
    });
    canvas.addEventListener("dblclick", (event) => this.zoom(2.5, event.offsetX, event.offsetY));
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons) this.moveTo(this.left + event.movementX, this.top + event.movementY);
      else this.hover(this.nearest(event.offsetX, event.offsetY));
    });
    canvas.addEventListener("pointerleave", () => this.hover(-1));
    window.addEventListener("resize", () => this.fit());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  show(view) {
    this.view = view;
    this.canvas.setAttribute("aria-label", view.caption);
    this.caption.textContent = this.caption.title = view.caption;
    this.fit();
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

  fit() {
    const { view, canvas } = this;
    const [left, top, right, bottom] = view.margins;
    Object.assign(this, { width: canvas.clientWidth, height: canvas.clientHeight });
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    const usableWidth = Math.max(this.width - left - right, 60);
    const usableHeight = Math.max(this.height - top - bottom, 60);
    Object.assign(this, { usableWidth, xScale: usableWidth / view.width });
    this.scale = Math.min(
      usableHeight / view.height,
      view.span ? Infinity : this.xScale,
      1.6 * view.readableScale,
    );
    this.leastScale = this.scale;
    this.left = view.span ? left : left + (usableWidth - view.width * this.scale) / 2;
    this.moveTo(this.left, top + (usableHeight - view.height * this.scale) / 2);
  }

  // Keeps at least part of the picture in sight.
  moveTo(left, top, zoomed = false) {
    const keep = (start, length, room) => clamp(start, room / 2 - length, room / 2);
    const { span, width, margins } = this.view;
    const leftmost = margins[0] + this.usableWidth - width * this.xScale;
    if (!span) this.left = keep(left, width * this.scale, this.width);
    else this.left = Math.min(margins[0], Math.max(left, leftmost));
    this.top = keep(top, this.view.height * this.scale, this.height);
    if (span && zoomed) {
      const [from, to] = span(-this.top / this.scale, (this.height - this.top) / this.scale);
      this.xScale = this.usableWidth / (to - from || width);
      this.left = margins[0] - from * this.xScale;
    }
    this.draw();
  }

  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = clamp(this.scale * factor, this.leastScale, 4 * this.view.readableScale);
    const change = scale / this.scale;
    this.scale = scale;
    this.moveTo(x - (x - this.left) * change, y - (y - this.top) * change, true);
  }

  centreOn(index) {
    const [x, y] = this.view.points[index];
    this.focus = index;
    if (this.scale >= this.view.readableScale && this.scale === this.leastScale) return this.draw();
    this.scale = Math.max(this.scale, this.view.readableScale);
    return this.moveTo(this.width / 2 - x * this.scale, this.height / 2 - y * this.scale, true);
  }

  nearest(x, y) {
    let best = -1;
    let least = 24;
    for (let i = 0; i < this.view.names.length; i++) {
      const [u, v] = this.pixelOf(i);
      const gap = Math.hypot(this.view.span ? 0 : u - x, v - y);
      if (gap < least) [best, least] = [i, gap];
    }
    return best;
  }

  hover(index) {
    if (index === this.hovered) return;
    this.hovered = index;
    this.caption.textContent = index < 0 ? this.view.caption : this.view.describe(index);
    this.draw();
  }

  // The name whose edges are highlighted: the one under the pointer, or else the one found.
  get highlighted() {
    return this.hovered >= 0 ? this.hovered : this.focus;
  }

  isVisible(x, y, margin) {
    return x > -margin && x < this.width + margin && y > -margin && y < this.height + margin;
  }

  // Strokes whatever trace() adds to the path.
  stroke(colour, width, trace, dashes = []) {
    Object.assign(this.ctx, { strokeStyle: this.colour(colour), lineWidth: width });
    this.ctx.setLineDash(dashes);
    this.ctx.beginPath();
    trace(this.ctx);
    this.ctx.stroke();
  }

  // Writes a name, on a coloured background if it was found or is pointed at.
  label(index, x, y, { align = "left", colour = "ink", most = 48 } = {}) {
    const { ctx } = this;
    const text = shorten(this.view.names[index], most);
    const width = ctx.measureText(text).width;
    const start = x - { left: 0, center: width / 2, right: width }[align];
    if (this.matches.has(index) || index === this.highlighted) {
      ctx.fillStyle = this.colour("mark");
      ctx.fillRect(start - 3, y - 8, width + 6, 16);
    }
    ctx.fillStyle = this.colour(colour);
    ctx.fillText(text, start, y);
  }

  // The width of the widest of these names, as label() writes them.
  widest(names, most = 48) {
    this.ctx.font = Viewport.font;
    const longest = [...names].sort((a, b) => b.length - a.length).slice(0, 50);
    return Math.max(0, ...longest.map((name) => this.ctx.measureText(shorten(name, most)).width));
  }

  colour(name) {
    return this.style.getPropertyValue(`--${name}`);
  }

  draw() {
    const { ctx } = this;
    this.style = getComputedStyle(this.canvas);
    ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    ctx.clearRect(0, 0, this.width, this.height);
    Object.assign(ctx, { font: Viewport.font, textBaseline: "middle" });
    this.view.draw();
  }
}
Viewport.font = "12px system-ui, sans-serif";

function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

function shorten(text, most) {
  return text.length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;
}

function counted(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}
