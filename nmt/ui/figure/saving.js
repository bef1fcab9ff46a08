const SLIDE = 1920; // pixels across

// The present frame, dark on white in either theme.
function standalone(picture) {
  const copy = picture.cloneNode(true);
  const { x, y, width, height } = picture.viewBox.baseVal;
  const scale = Math.max(SLIDE / width, 1.5);
  for (const unseen of copy.querySelectorAll("[display=none], [opacity='0']")) unseen.remove();
  copy.removeAttribute("style");
  copy.setAttribute("width", Math.round(width * scale));
  copy.setAttribute("height", Math.round(height * scale));
  copy.setAttribute("color", "#1a1a1a");
  copy.setAttribute("font-family", "Helvetica, Arial, sans-serif");
  copy.insertAdjacentHTML("afterbegin", `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="white"/>`);
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

async function savePng(picture, name) {
  const image = new Image();
  image.src = URL.createObjectURL(standalone(picture));
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d").drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  save(await canvas.convertToBlob(), `${name}.png`);
}

function save(blob, download) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download });
  link.click();
  URL.revokeObjectURL(link.href);
}
