// A tab's edits, from when they are typed until they are stored; saved.py is the other half.
// Each report holds every edit that is not stored yet, so a rerun that is cut short loses none.
const WORK = "zhuyi-document"; // a visitor's work, in localStorage
const OUTBOX = "zhuyi-outbox:"; // before a tab's name

class Saved {
  author = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  edits = 0;
  reports = 0;
  outbox = [];
  typed = new Map(); // by key, the last value typed and the report that has it
  draft = null; // the box that is being typed in: its textarea, and how to finish it
  pressed = false;

  constructor() {
    this.adoptOutboxes();
    // A click's edit goes when the button comes up, so that nothing moves away under the pointer.
    const outside = (event) => !event.composedPath().includes(this.draft?.area);
    const on = (name, listener) => addEventListener(name, listener, true);
    on("pointerdown", (event) => (this.pressed = event.button === 0 && outside(event)));
    on("keydown", () => (this.pressed = false));
    for (const name of ["pointerup", "pointercancel"]) {
      on(name, () => {
        const area = this.draft?.area;
        const scrolled = name === "pointercancel" && area?.getRootNode().activeElement === area;
        if (this.pressed && !scrolled) this.draft?.finish();
        this.pressed = false;
      });
    }
    for (const name of ["pagehide", "visibilitychange"]) on(name, () => this.draft?.finish());
    on("storage", ({ key }) => this.inBrowser && key === WORK && this.report());
  }

  // What a box must show: the server's value, unless that is from before the last edit here.
  value({ key, stored, report }) {
    const typed = this.typed.get(key);
    return typed && typed.report > report ? typed.value : stored;
  }

  edit(key, base, value) {
    this.outbox.push([this.author, ++this.edits, key, base, value]);
    this.keepOutbox();
    this.report();
    this.typed.set(key, { value, report: this.reports });
    dispatchEvent(new Event("zhuyi-edit"));
  }

  connect(host, send, inBrowser) {
    const fresh = host !== this.host;
    Object.assign(this, { host, send, inBrowser });
    if (fresh && (inBrowser || this.reports || this.outbox.length)) this.report();
  }

  report() {
    this.reports++;
    if (this.inBrowser) this.stored = this.known = this.read();
    const { reports: number, outbox: edits, stored, refused } = this;
    if (this.host?.isConnected) this.send("report", { number, edits, stored, refused });
  }

  receive({ report, changes, applied }) {
    if (changes) {
      if (!report || report !== this.reports) return; // a newer answer is on its way
      if (this.read() !== this.known) return this.report(); // another tab wrote meanwhile
      if (Object.keys(changes).length) {
        const refused = !this.write(changes);
        if (refused !== Boolean(this.refused)) {
          this.refused = refused;
          return this.report();
        }
        if (refused) return;
      }
    }
    this.outbox = this.outbox.filter(([author, number]) => number > (applied[author] ?? 0));
    this.keepOutbox();
  }

  read() {
    try {
      return localStorage.getItem(WORK) ?? "{}";
    } catch {
      this.refused = true;
      return "{}";
    }
  }

  write(changes) {
    try {
      const entries = Object.entries({ ...JSON.parse(this.stored), ...changes });
      const text = JSON.stringify(Object.fromEntries(entries.filter(([, value]) => value)));
      localStorage.setItem(WORK, text);
      this.known = text;
      return true;
    } catch {
      return false;
    }
  }

  // Those of tabs that were closed or reloaded too soon. An edit that arrives twice counts once.
  adoptOutboxes() {
    try {
      const names = Object.keys(localStorage).filter((name) => name.startsWith(OUTBOX));
      this.outbox = names.flatMap((name) => JSON.parse(localStorage.getItem(name)) ?? []);
      if (this.keepOutbox()) for (const name of names) localStorage.removeItem(name);
    } catch {
      // without storage, the outbox lasts as long as the page
    }
  }

  keepOutbox() {
    try {
      if (this.outbox.length) localStorage.setItem(OUTBOX + this.author, JSON.stringify(this.outbox));
      else localStorage.removeItem(OUTBOX + this.author);
      return true;
    } catch {
      return false;
    }
  }
}

function render({ data, parentElement, setStateValue }) {
  const saved = (window.zhuyiSaved ??= new Saved());
  if (data.answer) saved.receive(data.answer);
  else saved.connect(parentElement, setStateValue, data.inBrowser);
}
