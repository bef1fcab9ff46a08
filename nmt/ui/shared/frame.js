// What every page needs of the browser: its width, its connection, the Enter key, and words that light up.
const BOXES = ":is(.st-key-text, [class*=st-key-english-]) textarea";

function render({ data, setTriggerValue }) {
  const main = document.querySelector("[data-testid=stMainBlockContainer]");
  let told = data.assumed;
  const watcher = new ResizeObserver(([{ contentRect }]) => {
    const room = data.rooms.findLast((width) => width <= contentRect.width) ?? data.rooms[0];
    if (room !== told) setTriggerValue("room", (told = room));
  });
  watcher.observe(main);
  // The server may have lost this tab's session. A run builds it again before the user's next click.
  const app = document.querySelector("[data-testid=stApp]");
  const connection = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTriggerValue("room", told);
  });
  connection.observe(app, { attributeFilter: ["data-test-connection-state"] });
  if (!window.zhuyiListens) {
    window.zhuyiListens = true;
    addEventListener("keydown", submitOnEnter, true);
    // An Enter that came before this script has only made a new line.
    const box = document.activeElement;
    if (box?.matches(BOXES) && box.value.endsWith("\n")) submit(box);
    for (const act of ["pointerover", "focusin"]) addEventListener(act, lightPartners);
  }
  return () => (watcher.disconnect(), connection.disconnect());
}

// Safari marks a composing Enter by 229 alone.
function submitOnEnter(event) {
  const { key, shiftKey, ctrlKey, metaKey, isComposing, keyCode, target } = event;
  if (key !== "Enter" || shiftKey || ctrlKey || metaKey || isComposing || keyCode === 229) return;
  if (!target.matches(BOXES)) return;
  event.preventDefault();
  event.stopPropagation();
  submit(target);
}

// Streamlit's box for several lines wants Ctrl+Enter.
function submit(box) {
  const settings = { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true, cancelable: true };
  box.dispatchEvent(new KeyboardEvent("keydown", settings));
}

function lightPartners({ target }) {
  for (const lit of document.querySelectorAll(".nmt-lit")) lit.classList.remove("nmt-lit");
  const word = target.closest?.("[data-partners]");
  for (const name of word ? [word.dataset.name, ...word.dataset.partners.split(" ")] : []) {
    for (const one of document.querySelectorAll(`[data-name="${name}"]`)) one.classList.add("nmt-lit");
  }
}
