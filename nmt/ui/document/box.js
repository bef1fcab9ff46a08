// A box makes an edit only after an `input` event, and for the key that it showed at that moment.
class Box {
  constructor(root) {
    this.root = root;
    this.field = root.querySelector(".field");
    this.redraw = () => this.draw();
  }

  // While the user types, the box keeps its sentence and its text, whatever the server sends.
  draw() {
    if (this.draft) return;
    const { data, root } = this;
    if (data.key !== this.key) this.replaceArea(data.key);
    this.value = window.zhuyiSaved?.value(data) ?? data.stored;
    this.isRow = "own" in data;
    const text = this.value || data.own || "";
    if (this.area.value !== text) this.area.value = text;
    this.area.defaultValue = this.field.dataset.text = this.shown = this.area.value;
    this.area.setAttribute("aria-label", data.label);
    if (data.height) this.area.style.minHeight = `${data.height}px`;
    root.classList.toggle("row", this.isRow);
    root.querySelector(".heading").textContent = data.heading;
    root.querySelector(".notes").textContent = data.notes.join("\n");
  }

  // A new textarea has neither the focus nor the undo history of the other sentence's.
  replaceArea(key) {
    const area = Object.assign(document.createElement("textarea"), { rows: 1, autocomplete: "off" });
    Object.assign(this, { key, area });
    area.addEventListener("input", () => area === this.area && this.type());
    area.addEventListener("blur", () => window.zhuyiSaved?.pressed || this.finish());
    area.addEventListener("keydown", (event) => this.press(event));
    // Outside this element, Streamlit would take letters for its shortcuts.
    for (const name of ["keydown", "keypress", "keyup"]) {
      area.addEventListener(name, (event) => event.stopPropagation());
    }
    this.field.replaceChildren(area);
  }

  type() {
    this.field.dataset.text = this.area.value;
    if (this.draft) return;
    window.zhuyiSaved.draft?.finish();
    this.draft = window.zhuyiSaved.draft = { area: this.area, finish: () => this.finish() };
  }

  // Safari marks a composing Enter by 229 alone.
  press(event) {
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Enter" && (this.isRow || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      this.finish();
    } else if (event.key === "Escape" && this.isRow) {
      this.area.value = this.shown;
      this.finish();
    }
  }

  finish() {
    if (!this.draft) return;
    this.draft = window.zhuyiSaved.draft = null;
    const tidy = (text) => (this.isRow ? text.trim().replace(/\s+/g, " ") : text);
    const typed = tidy(this.area.value);
    if (typed !== tidy(this.shown) && typed !== this.value) {
      window.zhuyiSaved.edit(this.key, this.value, typed);
    }
    this.draw();
  }
}

function render({ data, parentElement }) {
  const root = parentElement.querySelector(".box");
  const box = (root.box ??= new Box(root));
  box.data = data;
  box.draw();
  addEventListener("zhuyi-edit", box.redraw); // an equal sentence shows the edit at once
  return () =>
    setTimeout(() => {
      if (root.isConnected) return;
      removeEventListener("zhuyi-edit", box.redraw);
      box.finish();
    });
}
