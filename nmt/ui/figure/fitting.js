const LEAST = 0.85; // the scale of a picture that is too wide for the page, and scrolls
const MOST = 1.25; // its scale on a wide page
const PROJECTED = 1.5; // the most for one that has to scroll in full screen

// Sizes the picture, and returns a function that scrolls some of its x coordinates into view.
function fit(root, { room, stage }) {
  const holder = root.querySelector(".picture");
  const picture = holder.querySelector("svg");
  const { x: origin, width, height } = picture.viewBox.baseVal;
  const pinned = [...picture.querySelectorAll("[data-pinned]")];
  const scale = () => picture.getBoundingClientRect().width / width;
  let focus = [];

  function onPage(across) {
    return Math.max(Math.min(across / width, MOST), width > 1.1 * room ? LEAST : 0);
  }

  // All of it if that is no smaller than on the page, or else its stage, or else a part.
  function onScreen() {
    const [across, down] = [holder.offsetWidth - 16, holder.offsetHeight - 16]; // less any scroll bars
    const least = Math.max(onPage(root.pageWidth ?? room), Math.min(1, across / room));
    const [wide, tall] = [across / width, down / (stage || height)];
    const fitting = [Math.min(wide, down / height), Math.min(wide, tall)].find((one) => one >= least);
    return fitting ?? Math.max(least, Math.min(Math.max(wide, tall), PROJECTED));
  }

  function resize() {
    const full = root.matches(":fullscreen");
    if (!full) root.pageWidth = holder.clientWidth;
    picture.style.width = `${Math.floor(width * (full ? onScreen() : onPage(root.pageWidth)))}px`;
    reveal(focus);
  }

  // The rows' names stay at the left edge, over what scrolls below them.
  function pin() {
    const edge = holder.getBoundingClientRect().left;
    for (const names of pinned) {
      const place = names.parentNode.getScreenCTM();
      const by = place && holder.scrollLeft ? Math.max(0, (edge - place.e) / place.a - origin) : 0;
      names.style.transform = `translateX(${by}px)`;
      names.classList.toggle("over", by > 0);
    }
  }

  // Each is a span from left to right. The first wins if they do not all fit.
  function reveal(spans) {
    focus = spans;
    const covered = (Number(pinned[0]?.dataset.pinned ?? 0) - origin) * scale();
    for (const span of spans.toReversed()) {
      const [left, right] = span.map((x) => (x - origin) * scale());
      const [least, most] = [right + 8 - holder.clientWidth, left - covered];
      holder.scrollLeft = Math.min(most, Math.max(least, holder.scrollLeft));
    }
    pin();
  }

  holder.onscroll = pin;
  root.watcher?.disconnect();
  // In the next frame, since a new width changes the height that is being watched.
  root.watcher = new ResizeObserver(() => requestAnimationFrame(() => picture.isConnected && resize()));
  root.watcher.observe(holder, { box: "border-box" });
  resize();
  return reveal;
}
