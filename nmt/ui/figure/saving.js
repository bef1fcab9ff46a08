const SLIDE = 1920; // pixels across
const FONT = "Helvetica, Arial, sans-serif";
const NOTE = 14; // the size of the lines below the picture

// The present frame with its `notes`, dark on white in either theme.
function standalone(picture, notes) {
  const copy = picture.cloneNode(true);
  let { x, y, width, height } = picture.viewBox.baseVal;
  const scale = Math.max(SLIDE / width, 1.5);
  const add = (name, attributes) => {
    const element = document.createElementNS(copy.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return copy.appendChild(element);
  };
  for (const unseen of copy.querySelectorAll("[display=none], [opacity='0']")) unseen.remove();
  for (const styled of [copy, ...copy.querySelectorAll("[data-pinned]")]) styled.removeAttribute("style");
  for (const line of notes.flatMap((note) => wrapped(note, width - 8))) {
    height += 1.5 * NOTE;
    add("text", { x: 0, y: y + height - 6, "font-size": NOTE, "text-anchor": "start" }).textContent = line;
  }
  copy.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  copy.setAttribute("width", Math.round(width * scale));
  copy.setAttribute("height", Math.round(height * scale));
  copy.setAttribute("color", "#1a1a1a");
  copy.setAttribute("font-family", FONT);
  copy.prepend(add("rect", { x, y, width, height, fill: "white" }));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

function wrapped(text, width) {
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  ruler.font = `${NOTE}px ${FONT}`;
  const lines = [];
  // XML has no way to write a control character.
  for (const word of text.replace(/\p{Cc}/gu, " ").match(/\p{sc=Han}\p{P}*\s*|[^\s\p{sc=Han}]+\s*/gu) ?? []) {
    if (lines.length && ruler.measureText(lines.at(-1) + word).width <= width) lines.push(lines.pop() + word);
    else lines.push(word);
  }
  return lines;
}

async function savePng(svg, name) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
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
