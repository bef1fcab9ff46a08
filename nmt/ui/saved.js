// A visitor's work stays in this browser. The server asks for it once, and then sends changes.
function render({ data, setTriggerValue }) {
  const name = "zhuyi-document";
  let kept = {};
  try {
    kept = JSON.parse(localStorage.getItem(name)) ?? {};
    const entries = Object.entries({ ...kept, ...data.changes }).filter(([, value]) => value);
    localStorage.setItem(name, JSON.stringify(Object.fromEntries(entries)));
  } catch {
    if (!data.refused) return setTriggerValue("refused", true);
  }
  if (data.asking) setTriggerValue("kept", JSON.stringify(kept));
}
