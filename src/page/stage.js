// The canvas, with panning, zooming and pointing. It shows one view at a time. A view has
//   width, height  its extent, in its own units
//   names          what can be found; locate(i) gives the [x, y] of one
//   closeUp        pixels a unit at which names can be read
//   draw(stage)    and a caption; describe(i) may say more about one name
//   span(a, b)     optional: [left, right] of what lies between two heights. Zooming then stretches
//                  the vertical alone, and fits that to the width, as suits a tree
//   margins        pixels to keep free around it: [left, top, right, bottom]

class Stage {
  constructor(canvas, caption) {
    Object.assign(this, { canvas, caption, pen: canvas.getContext("2d") });
    Object.assign(this, { matches: new Set(), focus: -1, pointed: -1 });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const steps = event.deltaMode ? event.deltaY / 3 : event.deltaY / 100;
      this.zoom(1.3 ** -steps, event.offsetX, event.offsetY);
    });
    canvas.addEventListener("dblclick", (event) => this.zoom(2.5, event.offsetX, event.offsetY));
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons) this.moveTo(this.left + event.movementX, this.top + event.movementY);
      else this.point(this.nearest(event.offsetX, event.offsetY));
    });
    canvas.addEventListener("pointerleave", () => this.point(-1));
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
    return this.left + units * (this.view.span ? this.across : this.scale);
  }

  y(units) {
    return this.top + units * this.scale;
  }

  fit() {
    const { view, canvas } = this;
    const [left, top, right, bottom] = view.margins;
    Object.assign(this, { width: canvas.clientWidth, height: canvas.clientHeight });
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    const wide = Math.max(this.width - left - right, 60);
    const high = Math.max(this.height - top - bottom, 60);
    Object.assign(this, { wide, across: wide / view.width });
    this.scale = Math.min(
      high / view.height,
      view.span ? Infinity : this.across,
      1.6 * view.closeUp,
    );
    this.smallest = this.scale;
    this.left = view.span ? left : left + (wide - view.width * this.scale) / 2;
    this.moveTo(this.left, top + (high - view.height * this.scale) / 2);
  }

  // Keeps at least part of the picture in sight.
  moveTo(left, top, zoomed = false) {
    const keep = (start, length, room) => Math.max(room / 2 - length, Math.min(start, room / 2));
    const { span, width, margins } = this.view;
    const leftmost = margins[0] + this.wide - width * this.across;
    if (!span) this.left = keep(left, width * this.scale, this.width);
    else this.left = Math.min(margins[0], Math.max(left, leftmost));
    this.top = keep(top, this.view.height * this.scale, this.height);
    if (span && zoomed) {
      const [from, to] = span(-this.top / this.scale, (this.height - this.top) / this.scale);
      this.across = this.wide / (to - from || width);
      this.left = margins[0] - from * this.across;
    }
    this.draw();
  }

  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = Math.max(this.smallest, Math.min(this.scale * factor, 4 * this.view.closeUp));
    const change = scale / this.scale;
    this.scale = scale;
    this.moveTo(x - (x - this.left) * change, y - (y - this.top) * change, true);
  }

  centreOn(index) {
    const [x, y] = this.view.locate(index);
    this.focus = index;
    if (this.scale >= this.view.closeUp && this.scale === this.smallest) return this.draw();
    this.scale = Math.max(this.scale, this.view.closeUp);
    return this.moveTo(this.width / 2 - x * this.scale, this.height / 2 - y * this.scale, true);
  }

  nearest(x, y) {
    let best = -1;
    let least = 24;
    for (let i = 0; i < this.view.names.length; i++) {
      const [u, v] = this.view.locate(i);
      const gap = Math.hypot(this.view.span ? 0 : this.x(u) - x, this.y(v) - y);
      if (gap < least) [best, least] = [i, gap];
    }
    return best;
  }

  point(index) {
    if (index === this.pointed) return;
    this.pointed = index;
    this.caption.textContent = index < 0 ? this.view.caption : this.view.describe(index);
    this.draw();
  }

  // The name whose surroundings stand out.
  get chosen() {
    return this.pointed >= 0 ? this.pointed : this.focus;
  }

  sees(x, y, slack) {
    return x > -slack && x < this.width + slack && y > -slack && y < this.height + slack;
  }

  // Strokes whatever trace() adds to the path.
  stroke(colour, width, trace, dashes = []) {
    Object.assign(this.pen, { strokeStyle: this.colour(colour), lineWidth: width });
    this.pen.setLineDash(dashes);
    this.pen.beginPath();
    trace(this.pen);
    this.pen.stroke();
  }

  // A name, on a patch if it was found or is pointed at.
  label(index, x, y, { align = "left", colour = "ink", most = 48 } = {}) {
    const { pen } = this;
    const text = shorten(this.view.names[index], most);
    const width = pen.measureText(text).width;
    const start = x - { left: 0, center: width / 2, right: width }[align];
    if (this.matches.has(index) || index === this.chosen) {
      pen.fillStyle = this.colour("mark");
      pen.fillRect(start - 3, y - 8, width + 6, 16);
    }
    pen.fillStyle = this.colour(colour);
    pen.fillText(text, start, y);
  }

  // The width of the widest of these names, as label() writes them.
  widest(names, most = 48) {
    this.pen.font = Stage.font;
    const longest = [...names].sort((a, b) => b.length - a.length).slice(0, 50);
    return Math.max(0, ...longest.map((name) => this.pen.measureText(shorten(name, most)).width));
  }

  colour(name) {
    return this.style.getPropertyValue(`--${name}`);
  }

  draw() {
    const { pen } = this;
    this.style = getComputedStyle(this.canvas);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    Object.assign(pen, { font: Stage.font, textBaseline: "middle" });
    this.view.draw(this);
  }
}
Stage.font = "12px system-ui, sans-serif";

function shorten(text, most) {
  return text.length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;
}

function counted(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}
