function explain(root, { equations, labels }, player) {
  const [panel, picture] = [".equations", "svg"].map((selector) => root.querySelector(selector));
  panel.hidden = !equations;
  if (!equations) return;
  const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });
  const shows = (cell) => !cell.closest("[display=none], [opacity='0']");
  let chosen;

  function choose(cell) {
    if (!cell) return;
    player.pause();
    player.peek(cell);
    chosen?.classList.remove("chosen");
    (chosen = cell).classList.add("chosen");
    const { part, value } = cell.dataset;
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

  function along(row, by) {
    const cells = [...picture.querySelectorAll(`[data-part=${row.dataset.row}]`)].filter(shows);
    const place = cells.indexOf(chosen);
    choose(cells[place < 0 ? 0 : place + by]);
  }

  panel.replaceChildren(paragraph(labels.hint));
  picture.onclick = ({ target }) => {
    const cell = target.closest("[data-part], [data-row]");
    if (cell?.dataset.row) along(cell, 0);
    else if (cell && shows(cell)) choose(cell);
  };
  picture.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, Enter: 0, " ": 0 }[event.key];
    if (by === undefined || !event.target.dataset.row) return;
    event.preventDefault();
    along(event.target, by);
  };
}
