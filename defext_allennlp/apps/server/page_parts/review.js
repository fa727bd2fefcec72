const STATE_FLAGS = {
  accepted: ["Accepted", "kept"],
  edited: ["Edited", "kept"],
  added: ["Added", "kept"],
  rejected: ["Rejected", "quiet"],
  changed: ["Wording changed"],
  gone: ["Gone from the text"],
};
const GROUPS = {
  undecided: "open",
  changed: "open",
  accepted: "kept",
  edited: "kept",
  added: "kept",
  rejected: "rejected",
  gone: "gone",
};
const NO_DECISION = { status: null, rename: null, definition: null, aliases: [], wording: null };
const MOST_UNDONE = 500;

const troubles = new Map();

/** Shows a message until its `topic` gets another, or none. */
function report(topic, message, { canDismiss = false } = {}) {
  if (troubles.get(topic)?.firstChild.textContent === message) return;
  troubles.get(topic)?.remove();
  troubles.delete(topic);
  if (!message) return;
  const dismiss =
    canDismiss && make("button", { className: "plain", onclick: () => report(topic) }, "Dismiss");
  troubles.set(
    topic,
    byId("trouble").appendChild(make("p", {}, make("span", {}, message), dismiss)),
  );
}

/** The glossary with its editing: decisions, undo, and the findings of the checks. */
class Review extends Glossary {
  connection = new Connection();
  findings = [];
  #findingElements = new Map();
  #history = [];
  #file = null;
  #located = new WeakMap();

  constructor() {
    super();
    byId("side").prepend(byId("tabs"));
    byId("side").append(byId("findings-panel"), byId("editor"));
    byId("order").value = "place";
    this.editor = new Editor(this);
    byId("add").onclick = () => this.editor.open();
    byId("undo").onclick = () => this.undo();
    byId("entries-tab").onclick = () => this.showEntries();
    byId("findings-tab").onclick = () => this.showEntries(false);
  }

  /** `settled` are the steps that this state is the first to show. */
  update(state, sourceNames, settled) {
    if (state.file !== this.#file) {
      this.#file = byId("file").textContent = state.file;
      this.#history = JSON.parse(sessionStorage.getItem(state.file) ?? "[]");
      byId("key-terms").checked = byId("export-key-terms").checked = state.keyTerms;
      this.#remember();
    }
    this.#showFindings(state);
    this.show({ ...state, sourceNames });
    for (const step of settled) this.#showSaving(step, false);
    for (const step of this.connection.pending)
      if (!settled.includes(step)) this.#showSaving(step, true);

    const isNear = entry => entry.state === "undecided" && entry.senses[0].score < state.threshold;
    const due = state.entries.filter(entry => !isNear(entry) && entry.state !== "gone");
    this.left = due.filter(entry => GROUPS[entry.state] === "open").length;
    Object.assign(byId("done"), { max: due.length || 1, value: due.length - this.left });
    byId("tally").hidden = !due.length;
    const [left, total] = [this.left, due.length].map(count => count.toLocaleString("en"));
    setText(byId("left"), this.left ? `${left} of ${total} left` : `All ${total} reviewed`);
    setText(byId("near-label"), `Near misses (${state.entries.filter(isNear).length})`);
  }

  flags(entry) {
    return entry.state === "undecided" ? super.flags(entry) : [STATE_FLAGS[entry.state]];
  }

  passes(entry, sense) {
    const isDecided = entry.state !== "undecided" && sense === entry.senses[0];
    return isDecided || byId("near").checked || sense.score >= this.threshold;
  }

  matches(entry) {
    return super.matches(entry) && ["", GROUPS[entry.state]].includes(byId("state").value);
  }

  ranges() {
    const found = super.ranges().flatMap(range => {
      const { entry } = this.rows.get(range.entry);
      const place = entry.found ? {} : this.#locate(entry, range.role);
      return place ? [{ ...range, ...place, role: `${range.role} ${GROUPS[entry.state]}` }] : [];
    });
    const faults = this.findings.map(({ id, source, span: [start, end], message }) => ({
      id,
      source,
      start,
      end,
      role: "finding",
      note: message,
    }));
    return [...found, ...faults];
  }

  /** An added entry has no place of its own: its words are marked where the text has them. */
  #locate(entry, role) {
    if (entry.state !== "added") return null;
    if (!this.#located.has(entry)) {
      const [definition] = this.text.find(entry.senses[0].definition);
      const uses = [...this.text.find(entry.term)];
      const term = uses.find(use => use.text === definition?.text) ?? uses[0];
      const place = range => range && { source: range.source, start: range.start, end: range.end };
      this.#located.set(entry, { term: place(term), definition: place(definition) });
    }
    return this.#located.get(entry)[role];
  }

  forgetPlaces() {
    this.#located = new WeakMap();
  }

  pick(ranges) {
    if (this.editor.isOpen) return;
    const finding = ranges.find(range => range.role === "finding");
    const isEntry =
      ranges.some(range => range.entry) && (!finding || byId("findings-panel").hidden);
    this.showEntries(isEntry);
    if (isEntry) super.pick(ranges);
    else this.#findingElements.get(finding.id).firstChild.focus();
  }

  dress(row, isCurrent) {
    super.dress(row, isCurrent);
    for (const element of row.element.querySelectorAll(".actions, .choose")) element.remove();
    if (!isCurrent) return;
    const buttons = this.#actions(row).map(([words, key, onclick]) =>
      make(
        "button",
        { onclick, ariaKeyShortcuts: key },
        words,
        key && make("kbd", { ariaHidden: "true" }, key.toUpperCase()),
      ),
    );
    row.element.append(make("div", { className: "actions" }, ...buttons));
    row.senses.slice(1).forEach((element, index) => {
      const button = make(
        "button",
        { className: "choose", onclick: () => this.#choose(row, index + 1) },
        "Use this one",
      );
      button.setAttribute("aria-describedby", element.firstChild.id);
      element.append(button);
    });
  }

  makeRow(entry) {
    const row = super.makeRow(entry);
    row.element.classList.add(GROUPS[entry.state]);
    if (entry.notice)
      row.element.firstChild.after(make("p", { className: "notice" }, entry.notice));
    return row;
  }

  /** Each is its words, its key, and what it does. */
  #actions(row) {
    const { found, state, senses } = row.entry;
    const decide = (verb, fields) => () => {
      this.#decide(row, verb, fields);
      this.goTo(this.shown[this.shown.indexOf(row) + 1] ?? row);
    };
    const edit = ["Edit", "e", () => this.editor.open(row.entry)];
    if (!found) {
      const keep = ["Keep", "a", decide("Kept", { status: "accepted", wording: null })];
      return [
        state === "gone" && senses[0].definition && keep,
        ["Remove", "r", decide("Removed", NO_DECISION)],
        edit,
      ].filter(Boolean);
    }
    return [
      ["Accept", "a", decide("Accepted", { status: "accepted", wording: found.definition })],
      ["Reject", "r", decide("Rejected", { status: "rejected", wording: found.definition })],
      edit,
      state !== "undecided" && ["Reset", null, () => this.#decide(row, "Reset", NO_DECISION)],
    ].filter(Boolean);
  }

  #choose(row, index) {
    const wording = row.entry.senses[index].definition;
    this.picked = row.entry.id; // So that it stays in sight among those still to review.
    this.#decide(row, "Chose another definition of", {
      status: "accepted",
      wording,
      definition: null,
    }).then(() => this.current?.entry.id === row.entry.id && this.goTo(this.current));
  }

  /** The list puts the chosen definition first, so this goes round in the order of their words. */
  #chooseNext(row) {
    const { found, senses } = row.entry;
    const others = senses
      .slice(1)
      .filter(sense => this.passes(row.entry, sense) && sense.definition !== found.definition);
    const wordings = others.map(sense => sense.definition).sort();
    const next = wordings.find(words => words > found.definition) ?? wordings[0];
    if (next)
      this.#choose(
        row,
        senses.findLastIndex(sense => sense.definition === next),
      );
  }

  #decide({ entry }, verb, fields) {
    return this.take({
      verb,
      term: entry.term,
      id: entry.id,
      changes: [this.connection.change(entry.name, fields)],
    });
  }

  /** Saves a step that can be undone. Resolves with a refusal, if there was one. */
  async take(step) {
    this.#history = [...this.#history.slice(-MOST_UNDONE), step];
    this.#remember();
    const refusal = await this.#save(step, `${step.verb} “${step.term}”.`);
    if (refusal) this.#history = this.#history.filter(own => own !== step);
    this.#remember();
    return refusal;
  }

  async undo() {
    const step = this.#history.pop();
    if (!step) return;
    this.#remember();
    const changes = step.changes.map(({ name, before, after }) => ({
      name,
      before: after,
      after: before,
    }));
    const refusal = await this.#save(
      { ...step, changes },
      `Undone: ${step.verb.toLowerCase()} “${step.term}”.`,
    );
    // One that failed for want of a sound file can be tried again. One that was overtaken cannot.
    if (refusal && !refusal.isConflict) this.#history.push(step);
    this.#remember();
    if (!refusal && !this.editor.isOpen && this.rows.has(step.id)) {
      this.showEntries();
      this.goToEntry(step.id);
    }
  }

  #showSaving(step, isSaving) {
    const flags = this.rows.get(step.id)?.flags;
    flags?.querySelector(".saving")?.remove();
    if (isSaving) flags?.append(make("span", { className: "flag quiet saving" }, "Saving…"));
  }

  async #save(step, words) {
    this.#showSaving(step, true);
    const refusal = await this.connection.save(step);
    report(`saving ${step.term}`, refusal && `“${step.term}” was not saved. ${refusal.message}`, {
      canDismiss: true,
    });
    if (!refusal) setText(byId("said"), `${words} ${this.left || "None"} left.`);
    return refusal;
  }

  /** So that undo outlives a reload. */
  #remember() {
    sessionStorage.setItem(this.#file, JSON.stringify(this.#history));
    byId("undo").ariaDisabled = !this.#history.length;
  }

  showEntries(isEntries = true) {
    byId("entries-panel").hidden = byId("findings-tab").ariaPressed = !isEntries;
    byId("findings-panel").hidden = byId("entries-tab").ariaPressed = isEntries;
  }

  focus() {
    if (byId("findings-panel").hidden) super.focus();
    else
      (
        byId("findings").querySelector(".current .plain") ??
        byId("findings").querySelector(".plain") ??
        byId("findings-tab")
      ).focus();
  }

  #showFindings({ findings, documents }) {
    const list = byId("findings");
    const focused = [...list.children].findIndex(element =>
      element.contains(document.activeElement),
    );
    const old = this.#findingElements;
    this.findings = (findings ?? []).map(finding => ({ ...finding, id: JSON.stringify(finding) }));
    this.#findingElements = new Map(
      this.findings.map(own => [own.id, old.get(own.id) ?? this.#finding(own)]),
    );
    arrange(list, [...this.#findingElements.values()]);
    if (focused >= 0 && !list.contains(document.activeElement)) {
      ((list.children[focused] ?? list.lastChild)?.firstChild ?? byId("findings-tab")).focus();
    }
    this.text.root.classList.toggle("has-notes", this.findings.length > 0);
    setText(byId("findings-tab"), findings ? `Findings (${findings.length})` : "Findings");
    const calm = findings ? "The checks found no faults." : "The checks run once the text is read.";
    setText(byId("no-findings"), this.findings.length || !documents.length ? "" : calm);
  }

  #finding({ id, rule, term, message, source, line, page, clause }) {
    const place = [
      source,
      line && `line ${line}`,
      page && `page ${page}`,
      clause && `clause ${clause}`,
    ];
    const ignore = () => {
      const rules = [...new Set([...(this.connection.decision(term).ignore ?? []), rule])];
      this.take({
        verb: "Ignored a finding on",
        term,
        changes: [this.connection.change(term, { ignore: rules })],
      });
    };
    const element = make(
      "li",
      {},
      make(
        "button",
        { className: "plain", onclick: event => this.text.reveal(id, { focus: !event.detail }) },
        message,
      ),
      make("p", { className: "hint" }, `${place.filter(Boolean).join(", ")} · ${rule}`),
      make(
        "div",
        { className: "actions" },
        make("button", { onclick: ignore, ariaLabel: `Ignore ${rule}: ${term}` }, "Ignore"),
      ),
    );
    element.addEventListener("focusin", () => {
      byId("findings").querySelector(".current")?.classList.remove("current");
      element.classList.add("current");
      this.text.reveal(id);
    });
    return element;
  }

  onKey(event) {
    const key = event.key.toLowerCase();
    if (this.editor.isOpen || document.querySelector("dialog[open]") || !this.connection.state)
      return false;
    if (isTyping(event)) return super.onKey(event);
    if (key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey)
      return (this.undo(), true);
    if (hasModifier(event) || (key.length === 1 && !byId("letter-keys").checked)) return false;

    const isEntries = byId("findings-panel").hidden;
    const row = isEntries && this.current;
    const actions = {
      n: () => this.editor.open(),
      u: () => this.undo(),
      f: () => (this.showEntries(!isEntries), this.focus()),
      "?": () => byId("help").click(),
      ...(row && { d: () => this.#chooseNext(row) }),
      ...(row && Object.fromEntries(this.#actions(row).map(([, own, act]) => [own, act]))),
    };
    if (Object.hasOwn(actions, key)) {
      // A key that is held down would decide entries unseen.
      if (!event.repeat) actions[key]();
      return true;
    }
    if (isEntries) return super.onKey(event);
    if (key === "escape") return (this.focus(), true);
    const elements = [...byId("findings").children];
    if (!(event.key in STEPS) || (key.length > 1 && !byId("findings").contains(event.target)))
      return false;
    const index = elements.findIndex(element => element.matches(".current")) + STEPS[event.key];
    elements[Math.min(Math.max(index, 0), elements.length - 1)]?.firstChild.focus();
    return true;
  }
}
