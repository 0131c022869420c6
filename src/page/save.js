// Saving. A figure is the whole view with its legend, in light colours, whatever the screen shows.
/* global Surface, SvgContext, byId, element, textWidth, widest */

const LEGEND = { margin: 16, symbol: 24, line: 18 };

// Where everything goes. A `shrink` below 1 brings things closer, and so leaves names out.
function layOutFigure(view, shrink = 1) {
  const figure = Object.assign(new Surface(null, byId("light")), { view, isFigure: shrink === 1 });
  const least = view.figureScale || view.readableScale;
  figure.scale =
    shrink * (view.span ? least : Math.max(least, Math.min(500 / view.width, 2 * least)));
  const [left, top, right, bottom] = (figure.margins = view.margins(figure));
  figure.usableWidth = view.span ? view.figureWidth || 520 : view.width * figure.scale;
  Object.assign(figure, { left, top, xScale: figure.usableWidth / view.width });

  const entries = view.legend ? view.legend() : [];
  const longest = widest(entries.map(({ text }) => text)) + LEGEND.symbol + 2 * LEGEND.margin;
  figure.width = Math.ceil(Math.max(left + figure.usableWidth + right, longest));
  figure.height = Math.ceil(top + view.height * figure.scale + bottom);
  let [x, y] = [LEGEND.margin, figure.height + LEGEND.line];
  const legend = entries.map((entry) => {
    const width = LEGEND.symbol + textWidth(entry.text) + LEGEND.margin;
    if (x + width > figure.width) [x, y] = [LEGEND.margin, y + LEGEND.line];
    x += width;
    return { ...entry, x: x - width, y };
  });
  return {
    figure,
    legend,
    width: figure.width,
    height: legend.length ? y + LEGEND.line : figure.height,
  };
}

function paintFigure({ figure, legend, width, height }, ctx) {
  figure.ctx = ctx;
  figure.paint();
  if (!legend.length) return;
  figure.box("paper", 0, figure.height, width, height - figure.height);
  figure.height = height;
  for (const { shape, colour, text, x, y } of legend) {
    if (shape === "dot" || shape === "ring") figure[shape](colour, x + 9, y, 4);
    else if (shape === "square") figure.box(colour, x + 4, y - 5, 10, 10);
    else if (shape) figure.line(colour, 2, [x, y], [x + 18, y], shape === "dashed" ? [5, 3] : []);
    figure.write(text, x + (shape ? LEGEND.symbol : 0), y);
  }
}

function download(name, blob) {
  const link = Object.assign(element("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function saveSvg(view, name) {
  const layout = layOutFigure(view);
  const ctx = new SvgContext(layout.width, layout.height);
  paintFigure(layout, ctx);
  download(name, new Blob([String(ctx)], { type: "image/svg+xml" }));
}

// At three pixels for each of the screen's, which prints at 300 dpi, or as many as a canvas holds.
function savePng(view, name, say) {
  const ratioOf = ({ width, height }) =>
    Math.min(3, 16000 / Math.max(width, height), Math.sqrt(5e7 / (width * height)));
  let layout = layOutFigure(view);
  if (ratioOf(layout) < 1) {
    layout = layOutFigure(view, ratioOf(layout) / 2);
    say("The picture is too large for a PNG with every name. The SVG has them all.");
  }
  const ratio = ratioOf(layout);
  const size = { width: ratio * layout.width, height: ratio * layout.height };
  const canvas = Object.assign(element("canvas"), size);
  const ctx = canvas.getContext("2d");
  ctx.scale(ratio, ratio);
  paintFigure(layout, ctx);
  canvas.toBlob((blob) =>
    blob ? download(name, blob) : say("This browser cannot make so large a PNG. Save the SVG."),
  );
}

function saveFile({ name, text, base64 }) {
  const bytes = base64 === undefined ? text : Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
  download(name, new Blob([bytes], { type: "application/octet-stream" }));
}
