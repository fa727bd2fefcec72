// A selection of more words is taken for a definition.
const MOST_WORDS_IN_TERM = 5;
const MOST_SENTENCES = 5;

const tidy = text => text.trim().replace(/\s+/g, " ");

/** The form that edits an entry or adds one. It covers the list, so the text can still be selected. */
class Editor {
  #form = byId("editor");
  #selected = "";
  #entry = null;
  #seen = null;
  #saving = null;

  constructor(review) {
    this.review = review;
    this.#form.onsubmit = event => {
      event.preventDefault();
      this.#save();
    };
    this.#form.onkeydown = event => {
      if (event.isComposing) return;
      if (event.key === "Escape") this.#close();
      if (event.key === "Enter" && event.target.id === "definition") {
        event.preventDefault();
        this.#form.requestSubmit();
      }
    };
    byId("cancel").onclick = () => this.#close();
    byId("term").oninput = () => this.#advise();
    for (const button of this.#form.querySelectorAll("[data-fills]")) {
      button.onclick = () => this.#fill(button.dataset.fills, this.#selected);
    }
    const offer = byId("add-selected");
    offer.onmousedown = event => event.preventDefault(); // It would clear the selection.
    offer.onclick = () => this.open();
    document.addEventListener("selectionchange", () => this.#onSelection());
    review.text.root.addEventListener("scroll", () => this.#onSelection());
  }

  get isOpen() {
    return !this.#form.hidden;
  }

  #selection() {
    const selection = getSelection();
    const ends = [selection.anchorNode, selection.focusNode];
    return ends.every(node => this.review.text.root.contains(node))
      ? tidy(selection.toString())
      : "";
  }

  #onSelection() {
    const words = this.#selection();
    this.#selected = words || this.#selected;
    for (const button of this.#form.querySelectorAll("[data-fills]"))
      button.hidden = !this.#selected;
    const offer = Object.assign(byId("add-selected"), { hidden: !words || this.isOpen });
    if (offer.hidden) return;
    const { left, top } = getSelection().getRangeAt(0).getBoundingClientRect();
    offer.style.left = `${Math.min(left, innerWidth - offer.offsetWidth)}px`;
    offer.style.top = `${top - offer.offsetHeight - 6}px`;
  }

  /** Without an entry, it adds one. What is typed already is not thrown away. */
  open(entry = null) {
    if (this.isOpen) return byId("definition").focus();
    const words = entry ? "" : this.#selection();
    const isTerm = words.split(" ").length <= MOST_WORDS_IN_TERM;
    this.#entry = entry;
    this.#saving = null;
    this.#seen = entry && this.review.connection.decision(entry.name);
    this.#selected = "";
    byId("editor-title").textContent = entry ? `Edit “${entry.term}”` : "Add an entry";
    byId("term").value = entry?.term ?? (isTerm ? words : "");
    byId("definition").value = entry?.senses[0].definition ?? (isTerm ? "" : words);
    byId("aliases").value = entry?.aliases.join("; ") ?? "";
    byId("original").textContent = entry?.found ? `The text has: ${entry.found.definition}` : "";
    this.#form.hidden = false;
    this.#advise();
    byId(byId("term").value ? "definition" : "term").focus();
    this.#onSelection();
  }

  #close() {
    this.#form.hidden = true;
    this.review.focus();
  }

  #fill(field, words) {
    Object.assign(byId(field), { value: words }).focus();
    if (field === "term") this.#advise();
  }

  #namesake() {
    const term = tidy(byId("term").value).toLowerCase();
    const entries = [...this.review.rows.values()].map(row => row.entry);
    return this.#entry ? null : entries.find(entry => entry.term.toLowerCase() === term);
  }

  #advise() {
    const namesake = this.#namesake();
    const replaced = namesake?.senses[0].definition;
    setText(byId("taken"), replaced ? `Saving replaces its present definition: ${replaced}` : "");
    const sentences = new Set();
    const splitter = new Intl.Segmenter("en", { granularity: "sentence" });
    for (const { text, pattern } of this.#entry ? [] : this.review.text.find(byId("term").value)) {
      for (const { segment } of splitter.segment(tidy(text)))
        if (pattern.test(segment)) sentences.add(segment.trim());
      if (sentences.size >= MOST_SENTENCES) break;
    }
    byId("suggested").hidden = !sentences.size;
    byId("sentences").replaceChildren(
      ...[...sentences]
        .slice(0, MOST_SENTENCES)
        .map(sentence =>
          make(
            "button",
            { type: "button", onclick: () => this.#fill("definition", sentence) },
            sentence,
          ),
        ),
    );
  }

  async #save() {
    const [term, definition] = [tidy(byId("term").value), tidy(byId("definition").value)];
    if (!definition) return this.#fill("definition", "");
    if (this.#saving) return;
    const { connection } = this.review;
    const entry = this.#entry ?? this.#namesake();
    const [name, found] = [entry?.name ?? term, entry?.found];
    const typed = byId("aliases").value.split(";").map(tidy).filter(Boolean);
    const aliases = this.#entry ? typed : [...new Set([...(entry?.aliases ?? []), ...typed])];
    const fields = {
      status: "accepted",
      rename: term === (found?.term ?? name) ? null : term,
      definition: definition === found?.definition ? null : definition,
      aliases: aliases.filter(alias => !found?.aliases.includes(alias)),
      wording: found?.definition ?? null,
    };
    // To reject a name that is only an alias takes it off its entry.
    const dropped = (found?.aliases ?? []).filter(
      alias => alias !== term && !aliases.includes(alias),
    );
    const changes = [
      connection.change(name, fields, this.#seen ?? undefined),
      ...dropped.map(alias => connection.change(alias, { status: "rejected" })),
    ];
    const step = { verb: this.#entry ? "Edited" : "Added", term, id: entry?.id ?? name, changes };
    this.#saving = step;
    const refusal = await this.review.take(step);
    if (this.#saving !== step) return; // The form has been opened for another entry meanwhile.
    this.#saving = null;
    if (refusal) {
      // The refusal shows what the file holds now, so a second try may replace that.
      this.#seen = connection.decision(name);
    } else {
      this.#close();
      this.review.showEntries();
      this.review.goToEntry(step.id);
    }
  }
}
