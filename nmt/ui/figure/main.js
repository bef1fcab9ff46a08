// The scripts of this folder are joined into one module. `Figure` tells what `data` holds.
function render({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector("figure");
  const find = (selector) => root.querySelector(selector);
  const drawn = JSON.stringify(data);
  if (root.drawn === drawn) return; // a rerun that changes nothing does not stop Play
  root.drawn = drawn;
  find(".picture").innerHTML = data.svg; // `nmt.drawing.svg` has escaped the user's text
  for (const button of root.querySelectorAll("button")) button.textContent = data.labels[button.className];
  find(".model").textContent = data.labels.model;
  find(".full").hidden = !document.fullscreenEnabled;
  find(".full").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
  const file = () => standalone(find("svg"), [find("figcaption").textContent, data.labels.model]);
  find(".png").onclick = () => savePng(file(), data.name);
  find(".svg").onclick = () => save(file(), `${data.name}.svg`);
  const tell = (layer) => data.tells && setTriggerValue("moved", [data.subject, layer]);
  const reveal = fit(root, data);
  explain(root, data, play(root, data, reveal, tell), reveal);
}
