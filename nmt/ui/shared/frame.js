// What every page needs of the browser: its width, its connection, the Enter key, and words that light up.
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
    for (const act of ["pointerover", "focusin"]) addEventListener(act, lightPartners);
  }
  return () => (watcher.disconnect(), connection.disconnect());
}

// Streamlit's box for several lines wants Ctrl+Enter. Safari marks a composing Enter by 229 alone.
function submitOnEnter(event) {
  const { key, shiftKey, ctrlKey, metaKey, isComposing, keyCode, target } = event;
  if (key !== "Enter" || shiftKey || ctrlKey || metaKey || isComposing || keyCode === 229) return;
  if (!target.matches(":is(.st-key-text, [class*=st-key-english-]) textarea")) return;
  event.preventDefault();
  event.stopPropagation();
  const settings = { key, keyCode, ctrlKey: true, bubbles: true, cancelable: true };
  target.dispatchEvent(new KeyboardEvent("keydown", settings));
}

function lightPartners({ target }) {
  for (const lit of document.querySelectorAll(".nmt-lit")) lit.classList.remove("nmt-lit");
  const word = target.closest?.("[data-partners]");
  for (const name of word ? [word.dataset.name, ...word.dataset.partners.split(" ")] : []) {
    for (const one of document.querySelectorAll(`[data-name="${name}"]`)) one.classList.add("nmt-lit");
  }
}
