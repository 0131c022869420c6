// Runs before a page under test, and tells what a person would see in it.

(function () {
  let labels = {};
  const colours = {};
  const context = CanvasRenderingContext2D.prototype;
  const { fillText, setTransform } = context;

  // Each drawing of the screen starts with this call.
  context.setTransform = function (...matrix) {
    labels = {};
    setTransform.apply(this, matrix);
  };

  context.fillText = function (text, x, y) {
    const isUpright = Math.abs(this.getTransform().b) < 1e-6;
    if (this.canvas.isConnected && isUpright)
      labels[text] = [x + this.measureText(text).width / 2, y];
    colours[text] = this.fillStyle;
    fillText.call(this, text, x, y);
  };

  window.probe = {
    labels() {
      const { left, top } = document.querySelector("canvas").getBoundingClientRect();
      return Object.fromEntries(
        Object.entries(labels).map(([text, [x, y]]) => [text, [left + x, top + y]]),
      );
    },

    // In which this text was last written.
    colour: (text) => colours[text],

    // The middle of a button or link, which is scrolled into sight.
    control(within, words) {
      const controls = [...document.querySelector(within).querySelectorAll("button, a")];
      const control = controls.find(({ textContent }) => textContent.startsWith(words));
      control.scrollIntoView({ block: "center" });
      const { left, top, width, height } = control.getClientRects()[0];
      return [left + width / 2, top + height / 2];
    },

    // How many pixels of the canvas have this colour.
    pixels(hex) {
      const canvas = document.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
      let count = 0;
      for (let i = 0; i < data.length; i += 4)
        count += data[i] === red && data[i + 1] === green && data[i + 2] === blue;
      return count;
    },

    // The elements that reach beyond the window's sides, or whose text is cut.
    overflowing(selector) {
      return [...document.querySelectorAll(selector)]
        .filter(
          (at) =>
            at.getBoundingClientRect().right > document.documentElement.clientWidth ||
            at.scrollWidth > at.clientWidth + 1,
        )
        .map((at) => at.outerHTML);
    },
  };
})();
