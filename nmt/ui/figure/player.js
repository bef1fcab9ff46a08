function play(root, { frames, opening, labels, name, subject }) {
  const find = (selector) => root.querySelector(selector);
  const [slider, caption, picture] = [".slider", "figcaption", "svg"].map(find);
  const places = (window.zhuyiFrames ??= new Map());
  const last = frames.length - 1;
  let now = places.get(name)?.subject === subject ? Math.min(last, places.get(name).now) : opening;
  let layer;

  function showLayer(number) {
    layer = number;
    for (const one of picture.querySelectorAll("[data-layer]")) {
      one.setAttribute("display", Number(one.dataset.layer) === number ? "inline" : "none");
    }
  }

  function go(number) {
    now = Math.max(0, Math.min(last, number));
    places.set(name, { subject, now });
    slider.value = now;
    caption.textContent = slider.ariaValueText = frames[now].caption;
    showLayer(frames[now].layer);
    for (const one of picture.querySelectorAll("[data-from]")) {
      // What is still to come is faint, so that the whole network stays in view.
      if (one.dataset.from <= now) one.removeAttribute("opacity");
      else one.setAttribute("opacity", one.closest("[data-layer]") ? 0 : 0.08);
    }
    follow(picture.querySelector(`[data-peek="${layer}"]`));
  }

  // Sideways only, in a picture that is wider than the page.
  function follow(cell) {
    const holder = picture.parentElement;
    const { left, width } = holder.getBoundingClientRect();
    if (now === last) return;
    holder.scrollLeft = cell ? holder.scrollLeft + cell.getBoundingClientRect().left - left - width / 2 : 0;
  }

  function pause() {
    clearTimeout(root.timer);
    root.timer = null;
    find(".play").textContent = labels.play;
    caption.ariaLive = "polite";
  }

  function run(number) {
    go(number);
    if (now === last || !root.isConnected) return pause();
    find(".play").textContent = labels.pause;
    caption.ariaLive = "off";
    root.timer = setTimeout(() => run(now + 1), 1000 * frames[now].seconds);
  }

  pause();
  find(".player").hidden = caption.hidden = last < 0;
  if (last < 0) return {};
  slider.max = last;
  slider.ariaLabel = labels.slider;
  slider.oninput = () => (pause(), go(Number(slider.value)));
  find(".back").onclick = () => (pause(), go(now - 1));
  find(".step").onclick = () => (pause(), go(now + 1));
  find(".play").onclick = () => {
    if (root.timer) return pause();
    root.scrollIntoView({ block: "nearest" });
    run(now === last ? 0 : now);
  };
  const peek = (target) => {
    const step = target.closest("[data-peek]");
    if (step && !step.closest("[opacity='0.08']") && !root.timer) showLayer(Number(step.dataset.peek));
  };
  picture.onpointerover = ({ target }) => peek(target);
  go(now);
  return { pause, peek };
}
