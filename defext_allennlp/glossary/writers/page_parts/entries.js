// A score is the chance that a definition is usable as it stands.
const DOUBTFUL_BELOW = 0.65;
const FINDERS = { model: "model", rule: "formula", markup: "author’s markup" };
const STEPS = {
  ArrowDown: 1,
  j: 1,
  ArrowUp: -1,
  k: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

const fold = text => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();
const isTyping = event => event.target.matches("textarea, select, input:not([type=checkbox])");
const hasModifier = event => event.ctrlKey || event.metaKey || event.altKey;

/**
 * The entries, their filters, and their marks in the text. Only the current entry is a tab stop.
 * A row is an entry with its element. The review page extends this class.
 */
class Glossary {
  rows = new Map();
  shown = [];
  current = null;
  // Senses that score less are hidden. It starts at the threshold.
  level = 0;
  // An entry that was picked in the text is shown whatever the filters say.
  picked = null;
  #made = 0;

  constructor() {
    this.list = byId("entries");
    this.text = new TextView(byId("text"), ranges => this.pick(ranges));
    byId("filters").addEventListener("input", () => {
      this.picked = null;
      this.refresh();
    });
    const showFilters = isOpen => {
      byId("choices").hidden = !isOpen;
      byId("more").ariaExpanded = isOpen;
    };
    showFilters(matchMedia("(width > 48rem)").matches);
    byId("more").onclick = () => showFilters(byId("choices").hidden);
    document.addEventListener("keydown", event => this.onKey(event) && event.preventDefault());
  }

  /** Entries come in alphabetical order. One that has not changed keeps its element. */
  show({ entries, threshold, keyImportance, sourceNames }) {
    Object.assign(this, { threshold, keyImportance });
    const places = new Map(sourceNames.map((name, index) => [name, index]));
    const hadFocus = this.list.contains(document.activeElement);
    const old = this.rows;
    this.rows = new Map();
    for (const entry of entries) {
      const signature = JSON.stringify(entry);
      const row =
        old.get(entry.id)?.signature === signature ? old.get(entry.id) : this.makeRow(entry);
      row.signature = signature;
      const [best] = entry.senses;
      row.keys = {
        name: [this.rows.size, 0],
        place: [places.get(best.source) ?? places.size, best.termSpan[0]],
        score: [best.score, 0],
      };
      this.rows.set(entry.id, row);
    }
    this.#setCurrent(this.rows.get(this.current?.entry.id) ?? null);
    this.refresh();
    if (hadFocus && !this.list.contains(document.activeElement)) this.focus();
  }

  makeRow(entry) {
    const row = { entry };
    row.name = make("button", { className: "plain name", tabIndex: -1 }, entry.term);
    row.flags = make(
      "span",
      { id: `flags-${++this.#made}` },
      ...this.flags(entry).map(([words, kind = ""]) =>
        make("span", { className: `flag ${kind}` }, words),
      ),
    );
    row.senses = entry.senses.map((sense, index) => {
      const finder =
        sense.foundBy in FINDERS && `${FINDERS[sense.foundBy]} ${sense.score.toFixed(2)}`;
      const note = [sense.place, finder || "from the decisions"].filter(Boolean).join(" · ");
      const place = make("button", { className: "plain place", tabIndex: -1 }, note);
      const words = make(
        "p",
        { id: `sense-${this.#made}-${index}`, dir: "auto" },
        sense.definition,
      );
      return make("div", { className: "sense" }, words, place);
    });
    row.name.setAttribute("aria-describedby", `${row.flags.id} ${row.senses[0].firstChild.id}`);
    const aliases =
      entry.aliases.length &&
      make("span", { className: "aliases" }, ` (${entry.aliases.join(", ")})`);
    row.element = make("li", {}, make("div", {}, row.name, aliases, row.flags), ...row.senses);
    row.words = entry.senses.map(sense =>
      fold([entry.term, ...entry.aliases, sense.definition].join(" ")),
    );
    row.element.onclick = event => {
      if (event.target.closest("button:not(.plain)")) return;
      const sense = Math.max(row.senses.indexOf(event.target.closest(".sense")), 0);
      // A click with no `detail` came from the keyboard, whose user wants to read on in the text.
      this.goTo(row, { sense, intoText: !event.detail });
    };
    return row;
  }

  /** Each is its words, and perhaps a class. */
  flags({ senses: [{ score }] }) {
    if (score < this.threshold) return [["Under the threshold"]];
    return score < DOUBTFUL_BELOW ? [["Doubtful"]] : [];
  }

  passes(entry, sense) {
    return sense.score >= this.level;
  }

  matches(entry) {
    const kind = byId("kind").value;
    return (
      (!kind || entry.kind === kind) &&
      (!byId("key-terms").checked || entry.importance >= this.keyImportance)
    );
  }

  /** Applies the filters. */
  refresh() {
    const query = fold(byId("search").value).split(/\s+/);
    const order = byId("order").value;
    const rows = [...this.rows.values()].sort(
      ({ keys: a }, { keys: b }) => a[order][0] - b[order][0] || a[order][1] - b[order][1],
    );
    this.shown = rows.filter(({ entry, senses, words }) => {
      const kept = entry.senses.map(sense => this.passes(entry, sense));
      senses.forEach((element, index) => element.toggleAttribute("hidden", !kept[index]));
      const isFound = words.some(
        (own, index) => kept[index] && query.every(word => own.includes(word)),
      );
      return (isFound && this.matches(entry)) || entry.id === this.picked;
    });
    arrange(
      this.list,
      this.shown.map(row => row.element),
    );
    if (!this.shown.includes(this.current)) this.#setCurrent(this.shown[0] ?? null);
    setText(byId("count"), counted(this.shown.length, "term"));
    this.text.mark(this.ranges());
  }

  ranges() {
    return [...this.rows.values()].flatMap(({ entry }) =>
      entry.senses.flatMap((sense, index) => {
        if (!this.passes(entry, sense)) return [];
        const range = (role, [start, end]) => ({
          id: `${index} ${entry.id}`,
          entry: entry.id,
          sense: index,
          source: sense.source,
          start,
          end,
          role,
        });
        return [range("term", sense.termSpan), range("definition", sense.definitionSpan)];
      }),
    );
  }

  pick(ranges) {
    const range = ranges.find(own => own.role.startsWith("term")) ?? ranges.find(own => own.entry);
    this.goToEntry(range.entry, range.sense);
  }

  goToEntry(id, sense = 0) {
    const row = this.rows.get(id);
    if (!row) return;
    if (!this.shown.includes(row)) {
      this.picked = id;
      this.refresh();
    }
    this.goTo(row, { sense });
  }

  goTo(row, { sense = 0, intoText = false } = {}) {
    if (!row) return;
    this.#setCurrent(row);
    this.focus();
    this.text.reveal(`${sense} ${row.entry.id}`, { focus: intoText });
  }

  focus() {
    (this.current?.name ?? byId("search")).focus({ preventScroll: true });
    // If the entry is taller than the list, its term comes into sight.
    for (const part of ["element", "name"])
      this.current?.[part].scrollIntoView({ block: "nearest" });
  }

  #setCurrent(row) {
    if (row === this.current) return;
    if (this.current) this.dress(this.current, false);
    this.current = row;
    if (row) this.dress(row, true);
  }

  dress(row, isCurrent) {
    row.element.classList.toggle("current", isCurrent);
    row.name.ariaCurrent = isCurrent ? "true" : null;
    for (const button of row.element.querySelectorAll(".plain"))
      button.tabIndex = isCurrent ? 0 : -1;
  }

  /** Tells whether the key was used. */
  onKey(event) {
    const { key, target } = event;
    if (hasModifier(event)) return false;
    const leavesSearch = target.id === "search" && (key === "Enter" || key === "ArrowDown");
    if (leavesSearch || (key === "Escape" && this.text.root.contains(target))) {
      this.goTo(this.current);
    } else if (isTyping(event)) {
      return false;
    } else if (key === "/") {
      byId("search").focus();
    } else if (
      key in STEPS &&
      (key.length === 1 || target === document.body || this.list.contains(target))
    ) {
      const index = this.shown.indexOf(this.current) + STEPS[key];
      this.goTo(this.shown[Math.min(Math.max(index, 0), this.shown.length - 1)]);
    } else {
      return false;
    }
    return true;
  }
}
