function explain(root, { equations, labels }, player, reveal) {
  const [panel, picture] = [".equations", "svg"].map((selector) => root.querySelector(selector));
  panel.hidden = !equations;
  if (!equations) return;
  const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });
  let chosen;

  function clear() {
    chosen?.classList.remove("chosen");
    chosen = undefined;
    panel.replaceChildren(paragraph(labels.hint));
  }

  function choose(cell) {
    if (!cell) return;
    player.pause();
    player.show(cell);
    chosen?.classList.remove("chosen");
    (chosen = cell).classList.add("chosen");
    const { part, value } = cell.dataset;
    const { e: x } = cell.transform.baseVal.getItem(0).matrix;
    const half = cell.getBBox().width / 2;
    reveal([[x - half, x + half]]);
    const [i, j] = [cell.dataset.i, cell.dataset.j].map(Number);
    const blanks = { i, p: i - 1, j, before: j - 1, after: j + 1, value };
    panel.replaceChildren();
    for (const [about, mathml] of equations[part]) {
      panel.append(paragraph(about));
      panel.insertAdjacentHTML("beforeend", mathml);
    }
    for (const text of panel.querySelectorAll("mtext")) {
      text.textContent = blanks[text.textContent.slice(1)] ?? text.textContent;
    }
  }

  // Scores and their softmax exist once for each step. Before the first, its own are taken.
  function along(row, by) {
    const layer = picture.querySelector("[data-layer][display=inline]") ?? picture.querySelector("[data-layer]");
    const all = [...picture.querySelectorAll(`[data-part=${row.dataset.row}]`)];
    const cells = all.filter((cell) => [null, layer].includes(cell.closest("[data-layer]")));
    const present = cells.findIndex((cell) => cell.dataset.i - 1 === player.layer());
    const place = cells.indexOf(chosen);
    choose(cells[place < 0 ? Math.max(0, present) : place + by]);
  }

  clear();
  player.onFrame = () => chosen && clear();
  picture.onclick = ({ target }) => {
    const cell = target.closest("[data-part], [data-row], [data-i]");
    if (cell?.dataset.row) along(cell, 0);
    else if (cell?.dataset.part) choose(cell.closest("[opacity='0']") ? null : cell);
    else if (cell) player.pause(), player.show(cell);
  };
  picture.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, Enter: 0, " ": 0 }[event.key];
    if (by === undefined || !event.target.dataset.row) return;
    event.preventDefault();
    along(event.target, by);
  };
}
