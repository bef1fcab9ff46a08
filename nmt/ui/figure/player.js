// A clicker sends Page Down and Page Up.
const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

// The frame alone decides what shows: the caption, the layer, the equation and the saved file.
function play(root, { frames, opening, labels, name, subject, stage }, reveal, tell) {
  const find = (selector) => root.querySelector(selector);
  const [slider, caption, picture] = [".slider", "figcaption", "svg"].map(find);
  const places = (window.zhuyiFrames ??= new Map());
  const last = frames.length - 1;
  let now = Math.min(last, places.get(name)?.subject === subject ? places.get(name).now : opening);
  const step = () => Math.max(0, frames[now].layer); // the encoder's frames lead up to the first
  const player = { pause, show, layer: () => frames[now].layer, onFrame() {} };

  function go(number) {
    const before = step();
    now = Math.max(0, Math.min(last, number));
    places.set(name, { subject, now });
    slider.value = now;
    caption.textContent = slider.ariaValueText = frames[now].caption;
    for (const one of picture.querySelectorAll("[data-layer]")) {
      one.setAttribute("display", Number(one.dataset.layer) === frames[now].layer ? "inline" : "none");
    }
    for (const one of picture.querySelectorAll("[data-from]")) {
      // What is still to come is faint, so that the whole network stays in view.
      if (one.dataset.from <= now) one.removeAttribute("opacity");
      else one.setAttribute("opacity", one.closest("[data-layer]") ? 0 : 0.08);
    }
    if (stage) picture.parentElement.scrollTop = 0;
    reveal(frames[now].focus);
    player.onFrame();
    if (step() !== before) tell(step());
  }

  // Goes to a frame that shows this part, unless the present one does.
  function show(part) {
    const from = Number(part.closest("[data-from]").dataset.from);
    const own = part.closest("[data-i]") ? frames[from].layer : frames[now].layer;
    let end = from;
    while (frames[end + 1]?.layer === own) end += 1;
    if (own !== frames[now].layer) go(end);
    else if (from > now) go(from);
  }

  function pause() {
    clearTimeout(root.timer);
    root.timer = null;
    find(".play").textContent = labels.play;
    caption.ariaLive = "polite";
  }

  function run(number) {
    if (!root.isConnected) return pause();
    go(number);
    if (now === last) return pause();
    find(".play").textContent = labels.pause;
    caption.ariaLive = "off";
    root.timer = setTimeout(() => run(now + 1), 1000 * frames[now].seconds);
  }

  // Steps, or scrolls a picture that has no frames.
  // On the window, since the focus may be anywhere. A row's name has its own use for the arrows.
  function onKey(event) {
    const by = KEYS[event.key];
    if (!by || !root.matches(":fullscreen") || event.defaultPrevented) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (last < 0) return picture.parentElement.scrollBy(0, (by * innerHeight) / 2);
    pause();
    go(now + by);
  }

  pause();
  find(".player").hidden = caption.hidden = last < 0;
  root.onfullscreenchange = () => {
    removeEventListener("keydown", root.onKey);
    if (root.matches(":fullscreen")) addEventListener("keydown", (root.onKey = onKey));
  };
  root.onfullscreenchange();
  if (last < 0) return player;
  slider.max = last;
  slider.ariaLabel = labels.slider;
  slider.oninput = () => (pause(), go(Number(slider.value)));
  picture.addEventListener("click", ({ target }) => {
    const small = target.closest("[data-frame]");
    if (small) pause(), go(Number(small.dataset.frame));
  });
  find(".back").onclick = () => (pause(), go(now - 1));
  find(".step").onclick = () => (pause(), go(now + 1));
  find(".play").onclick = () => {
    if (root.timer) return pause();
    root.scrollIntoView({ block: "nearest" });
    run(now === last ? 0 : now);
  };
  go(now);
  return player;
}
