// The canvas on the screen. d3-zoom reads the wheel, dragging and pinching; this keeps the picture
// in sight, and adds pointing and the keyboard.
/* global Surface, clamp, d3 */

class Viewport extends Surface {
  // `listener` has hover(key) and select(key), which get null for nothing.
  constructor(canvas, listener) {
    super(canvas.getContext("2d"), canvas);
    Object.assign(this, { canvas, listener, found: [], selected: null, hovered: -1 });
    this.places = new Map(); // where each view was left
    this.gestures = d3
      .zoom()
      .touchable(true)
      .clickDistance(4)
      .duration(0)
      // One finger scrolls the page.
      .filter(() => (d3.event.touches ? d3.event.touches.length > 1 : !d3.event.button))
      .wheelDelta(() => {
        const { deltaY, deltaMode, ctrlKey } = d3.event; // a touchpad's pinch comes with ctrlKey
        return clamp(-deltaY * (deltaMode ? 0.12 : ctrlKey ? 0.02 : 0.004), -1, 1);
      })
      .constrain(({ k, x, y }) => this.keptInSight(k, x, y))
      .on("zoom", () => this.follow(d3.event.transform));
    d3.select(canvas).call(this.gestures).style("touch-action", "pan-x pan-y");

    const at = (event) => this.pick(event.offsetX, event.offsetY);
    canvas.addEventListener("click", (event) => {
      canvas.focus({ preventScroll: true });
      listener.select(this.keyAt(at(event)));
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch" && !event.buttons) this.hover(at(event));
    });
    canvas.addEventListener("pointerleave", () => this.hover(-1));
    canvas.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.resize()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  // ---- Views ----

  // A view opens where it was left, or else at the selection or at what the last view showed.
  show(view) {
    let anchor = this.selected;
    if (this.view) {
      this.places.set(this.view, { ...this.place(), selected: this.selected });
      if (anchor === null && !this.isFitted()) anchor = this.keyAt(this.central());
    }
    const keys = view.keys || view.names;
    Object.assign(this, { view, keys, hovered: -1 });
    this.indices = new Map(keys.map((key, i) => [key, i]));
    this.measure();
    this.fit();
    const place = this.places.get(view);
    if (place && place.selected === this.selected) this.returnTo(place);
    else if (anchor !== null) this.centreOn(anchor);
    else if (view.isText && this.scale < view.readableScale)
      this.moveTo(view.readableScale, this.left, this.top);
    this.mark(this.found, this.selected);
  }

  keyAt(index) {
    return index < 0 ? null : this.keys[index];
  }

  indexOf(key) {
    return this.indices.has(key) ? this.indices.get(key) : -1;
  }

  mark(found, selected) {
    const matches = new Set(found.map((name) => this.indexOf(name)).filter((i) => i >= 0));
    Object.assign(this, { found, selected, matches });
    this.draw();
  }

  draw() {
    this.highlighted = this.hovered >= 0 ? this.hovered : this.indexOf(this.selected);
    this.ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.paint();
  }

  // ---- Position ----

  measure() {
    const { view, canvas } = this;
    Object.assign(this, { width: canvas.clientWidth, height: canvas.clientHeight });
    canvas.width = Math.ceil(this.width * devicePixelRatio);
    canvas.height = Math.ceil(this.height * devicePixelRatio);
    const [left, top, right, bottom] = (this.margins = view.margins(this));
    this.usableWidth = Math.max(this.width - left - right, 0.3 * this.width, 1);
    this.usableHeight = Math.max(this.height - top - bottom, 60);
    this.leastScale = Math.min(
      this.usableHeight / view.height,
      view.span ? Infinity : this.usableWidth / view.width,
      1.6 * view.readableScale,
    );
    this.gestures.scaleExtent([this.leastScale, 4 * view.readableScale]);
  }

  isFitted() {
    return this.scale <= this.leastScale;
  }

  // The scale and the middle of the canvas, in the view's units; nothing if all of it is shown.
  place() {
    const { scale, width, height, left, top } = this;
    return this.isFitted()
      ? {}
      : { scale, x: (width / 2 - left) / scale, y: (height / 2 - top) / scale };
  }

  returnTo({ scale, x, y }) {
    if (!scale || scale <= this.leastScale) this.fit();
    else this.moveTo(scale, this.width / 2 - x * scale, this.height / 2 - y * scale);
  }

  // Also after the view's margins have changed.
  resize() {
    if (!this.view) return;
    const place = this.place();
    this.measure();
    this.returnTo(place);
  }

  fit() {
    const { view, margins, leastScale } = this;
    const left = margins[0] + (this.usableWidth - view.width * leastScale) / 2;
    const spare = view.isText ? 0 : this.usableHeight - view.height * leastScale;
    this.moveTo(leastScale, left, margins[1] + spare / 2);
  }

  keptInSight(scale, left, top) {
    const { span, width, height } = this.view;
    const keep = (start, length, room, margin) =>
      clamp(start, Math.min(room / 2 - length, margin), Math.max(room / 2, margin));
    return d3.zoomIdentity
      .translate(
        span ? left : keep(left, width * scale, this.width, this.margins[0]),
        keep(top, height * scale, this.height, this.margins[1]),
      )
      .scale(scale);
  }

  // A view with a span takes only sideways steps from the transform, which then moves it no further
  // than its longest name needs.
  follow(transform) {
    const { view, margins, last } = this;
    Object.assign(this, { scale: transform.k, top: transform.y, last: transform });
    if (!view.span) {
      this.left = transform.x;
    } else if (last && last.k === transform.k) {
      const leftmost = Math.min(this.width - margins[2] - view.width * this.xScale, this.left);
      this.left = clamp(this.left + transform.x - last.x, leftmost, margins[0]);
    } else {
      const [from, to] = view.span(-this.top / this.scale, (this.height - this.top) / this.scale);
      this.xScale = this.usableWidth / (to - from || view.width);
      this.left = margins[0] - from * this.xScale;
    }
    this.draw();
  }

  moveTo(scale, left, top) {
    this.last = null;
    this.gestures.transform(d3.select(this.canvas), this.keptInSight(scale, left, top));
  }

  pan(right, down) {
    if (down) this.moveTo(this.scale, this.left, this.top - down);
    else this.gestures.translateBy(d3.select(this.canvas), -right / this.scale, 0);
  }

  zoom(factor) {
    this.gestures.scaleBy(d3.select(this.canvas), factor);
  }

  centreOn(key) {
    const index = this.indexOf(key);
    if (index < 0) return;
    const { legibleScale = 0.75 * this.view.readableScale, points } = this.view;
    if (this.isFitted() && this.scale >= legibleScale) return;
    const [x, y] = points[index];
    this.returnTo({ scale: Math.max(this.scale, this.view.readableScale), x, y });
  }

  // ---- Pointing and keys ----

  // The name that is placed nearest to a pixel, if any is within reach.
  nearest(x, y, reach) {
    let [best, least] = [-1, reach];
    for (let i = 0; i < this.view.names.length; i++) {
      const [u, v] = this.pixelOf(i);
      const gap = Math.hypot(this.view.span ? 0 : u - x, v - y);
      if (gap < least) [best, least] = [i, gap];
    }
    return best;
  }

  central() {
    return this.nearest(this.width / 2, this.height / 2, Infinity);
  }

  pick(x, y) {
    const label = this.labels.find((at) => at.left <= x && x <= at.right && Math.abs(at.y - y) < 7);
    const own = label ? label.index : this.view.pick ? this.view.pick(this, x, y) : -1;
    return own >= 0 ? own : this.nearest(x, y, 24);
  }

  hover(index) {
    if (index === this.hovered) return;
    this.hovered = index;
    this.listener.hover(this.keyAt(index));
    this.draw();
  }

  selectNext(step) {
    const [count, index] = [this.view.names.length, this.indexOf(this.selected)];
    if (!count) return;
    const isName = index >= 0 && index < count;
    const key = this.keyAt(isName ? (index + step + count) % count : step > 0 ? 0 : count - 1);
    this.centreOn(key);
    this.listener.select(key);
  }

  press(event) {
    const step = event.shiftKey ? 300 : 60;
    const action = {
      ArrowLeft: () => this.pan(-step, 0),
      ArrowRight: () => this.pan(step, 0),
      ArrowUp: () => this.pan(0, -step),
      ArrowDown: () => this.pan(0, step),
      "+": () => this.zoom(1.8),
      "=": () => this.zoom(1.8),
      "-": () => this.zoom(1 / 1.8),
      0: () => this.fit(),
      n: () => this.selectNext(1),
      p: () => this.selectNext(-1),
      Enter: () => this.listener.select(this.keyAt(this.central())),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.hover(-1);
    action();
  }
}
