// Added to a page under test: uses it as a person would, and leaves what it saw in the title.

function inked() {
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.reduce((count, value, i) => count + (i % 4 === 3 && value > 0), 0);
}

function probe(name) {
  const field = document.getElementById("find");
  const seen = { views: [inked()] };
  for (const button of document.querySelectorAll("#views button")) {
    button.click();
    seen.views.push(inked());
  }
  seen.fitted = inked();
  const wheel = new WheelEvent("wheel", { deltaY: -300, clientX: 300, clientY: 400 });
  document.querySelector("canvas").dispatchEvent(wheel);
  seen.zoomed = inked();
  document.getElementById("fit").click();
  seen.refitted = inked();
  field.value = name;
  field.dispatchEvent(new Event("input"));
  seen.searched = inked();
  const canvas = document.querySelector("canvas");
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const caption = document.getElementById("caption");
  const middle = { clientX: left + width / 2, clientY: top + height / 2 };
  canvas.dispatchEvent(new PointerEvent("pointermove", middle));
  seen.pointed = caption.textContent;
  canvas.dispatchEvent(new PointerEvent("pointerleave"));
  for (const id of ["verdict", "cost", "caption", "found"])
    seen[id] = document.getElementById(id).textContent;
  seen.lists = [...document.querySelectorAll("aside h2, aside li")].map((line) => line.textContent);
  seen.images = document.images.length;
  seen.tampered = Boolean(window.tampered);
  document.title = encodeURIComponent(JSON.stringify(seen));
}
