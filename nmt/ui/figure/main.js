// The scripts of this folder are joined into one module. `Figure` tells what `data` holds.
function render({ data, parentElement }) {
  const root = parentElement.querySelector("figure");
  const find = (selector) => root.querySelector(selector);
  const drawn = JSON.stringify(data);
  if (root.drawn === drawn) return; // a rerun that changes nothing does not stop Play
  root.drawn = drawn;
  find(".picture").innerHTML = data.svg; // `nmt.views.figures.svg` has escaped the user's text
  const picture = find("svg");
  // A wide picture scrolls, and its words stay legible.
  const { width } = picture.viewBox.baseVal;
  picture.style.maxWidth = `${1.25 * width}px`;
  picture.style.minWidth = width > 1.1 * data.room ? `${0.85 * width}px` : "";
  for (const button of root.querySelectorAll("button")) button.textContent = data.labels[button.className];
  find(".full").hidden = !document.fullscreenEnabled;
  find(".full").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
  find(".png").onclick = () => savePng(picture, data.name);
  find(".svg").onclick = () => save(standalone(picture), `${data.name}.svg`);
  const player = play(root, data);
  explain(root, data, player);
}
