const STYLE_TAGS = { Bold: "b", Italic: "i", Defined: "dfn", Code: "code" };
// Blocks are grouped into sheets, and only the sheets in sight are laid out.
const BLOCKS_IN_SHEET = 40;
const GROUP_TAGS = { item: "UL", term: "DL", row: "DIV", "header row": "DIV" };

/**
 * The documents, with ranges of their text marked. A range is `{id, source, start, end, role}`,
 * where `role` gives its classes, and may have a `note` to show beside it. Offsets count code
 * points, as Python's do. A piece is the text of one block, or of one cell.
 */
class TextView {
  #sources = new Map();
  #rangesOf = new WeakMap();
  #piecesOf = new Map();
  #currentId = null;

  /** `onPick` hears of the ranges under a click. */
  constructor(root, onPick) {
    this.root = root;
    const pick = event => {
      const ranges = this.#rangesOf.get(event.target.closest("[data-marked]"));
      if (ranges) onPick(ranges);
      return ranges;
    };
    root.addEventListener("click", event => getSelection().isCollapsed && pick(event));
    root.addEventListener(
      "keydown",
      event => event.key === "Enter" && pick(event) && event.preventDefault(),
    );
  }

  /** Gives the element that shows the source, for the caller to put in `root`. */
  add({ name, blocks }) {
    const title = make("div", { className: "title" }, name && make("h2", {}, name));
    const source = { element: make("div", { className: "source" }, title), pieces: [] };
    let holders = [],
      count = BLOCKS_IN_SHEET,
      page;
    for (const block of blocks) {
      const goesOn = holders.length && holders[0]().lastChild.tagName === GROUP_TAGS[block.kind];
      if (!holders.length || (count >= BLOCKS_IN_SHEET && !block.depth && !goesOn)) {
        const sheet = source.element.appendChild(make("div", { className: "sheet" }));
        [holders, count] = [[() => sheet], 0];
      }
      count += 1;
      holders = holders.slice(0, block.depth + 1);
      const parent = holders.at(-1)();
      if (block.page && block.page !== page && !goesOn) {
        page = block.page;
        parent.append(make("div", { className: "page" }, `Page ${page}`));
      }
      holders.push(this.#place(block, parent, source.pieces));
    }
    this.#sources.set(name, source);
    return source.element;
  }

  remove(name) {
    this.#sources.delete(name);
  }

  /** Gives a function that finds the element for the blocks which this one holds. */
  #place(block, parent, pieces) {
    const letters = [...block.text];
    const piece = (tag, from = 0, to = letters.length) => {
      const styles = block.marks
        .filter(([label, start, end]) => label in STYLE_TAGS && start < to && from < end)
        .map(([label, start, end]) => ({
          label,
          start: block.start + start,
          end: block.start + end,
        }));
      const text = letters.slice(from, to).join("");
      pieces.push({
        element: make(tag),
        text,
        styles,
        start: block.start + from,
        end: block.start + to,
      });
      this.#paint(pieces.at(-1), []);
      return pieces.at(-1).element;
    };
    const group = (selector, create) =>
      parent.lastChild?.matches(selector) ? parent.lastChild : parent.appendChild(create());

    let holder = parent;
    if (block.kind === "heading") {
      const level = block.level || 2;
      parent.appendChild(piece(`h${Math.min(level + 2, 6)}`)).dataset.level = level;
    } else if (block.kind === "item") {
      holder = group("ul", () => make("ul", { role: "list" })).appendChild(
        make("li", {}, piece("p")),
      );
    } else if (block.kind === "term") {
      const list = group("dl", () => make("dl"));
      list.append(piece("dt"));
      return () => (list.lastChild.matches("dd") ? list.lastChild : list.appendChild(make("dd")));
    } else if (block.kind === "definition") {
      holder = parent.appendChild(make("div", { className: "stated" }, piece("p")));
    } else if (block.kind.endsWith("row")) {
      const cells = block.marks
        .filter(([label]) => label === "Cell")
        .map(([, start, end]) => piece(block.kind === "row" ? "td" : "th", start, end));
      const frame = group(".table", () => make("div", { className: "table" }, make("table")));
      frame.firstChild.append(make("tr", {}, ...cells));
    } else {
      parent.append(piece("p"));
    }
    return () => holder;
  }

  /** Replaces all marks. Only the pieces whose marks differ are drawn again. */
  mark(ranges) {
    const inPiece = new Map();
    this.#piecesOf = new Map();
    for (const range of ranges) {
      const pieces = this.#sources.get(range.source)?.pieces ?? [];
      if (!this.#piecesOf.has(range.id)) this.#piecesOf.set(range.id, []);
      for (let n = firstEndingAfter(pieces, range.start); pieces[n]?.start < range.end; n++) {
        if (!inPiece.has(pieces[n])) inPiece.set(pieces[n], []);
        inPiece.get(pieces[n]).push(range);
        this.#piecesOf.get(range.id).push(pieces[n]);
      }
    }
    for (const { pieces } of this.#sources.values()) {
      for (const piece of pieces) this.#paint(piece, inPiece.get(piece) ?? []);
    }
    this.#select(this.#currentId);
  }

  #paint(piece, ranges) {
    const signature = JSON.stringify(ranges);
    if (signature === piece.signature) return;
    piece.signature = signature;
    const letters = [...piece.text];
    const within = offset => Math.min(Math.max(offset, piece.start), piece.end);
    const edges = [piece, ...piece.styles, ...ranges].flatMap(own => [
      within(own.start),
      within(own.end),
    ]);
    const cuts = [...new Set(edges)].sort((a, b) => a - b);
    const nodes = cuts.slice(1).flatMap((end, index) => {
      const start = cuts[index];
      const covers = own => own.start <= start && end <= own.end;
      let node = letters.slice(start - piece.start, end - piece.start).join("");
      for (const { label } of piece.styles.filter(covers)) node = make(STYLE_TAGS[label], {}, node);
      const over = ranges.filter(covers);
      if (!over.length) return node;
      const span = make("span", { className: over.map(range => range.role).join(" ") }, node);
      span.dataset.marked = "";
      if (span.matches(".term")) span.role = "link";
      this.#rangesOf.set(span, over);
      const notes = over.filter(range => range.note && range.end === end);
      return [
        span,
        ...notes.map(({ note }) => make("span", { className: "note", role: "note" }, note)),
      ];
    });
    piece.element.replaceChildren(...nodes);
  }

  #select(id) {
    for (const span of this.root.querySelectorAll(".current")) span.classList.remove("current");
    this.#currentId = id;
    const spans = [...new Set(this.#piecesOf.get(id))]
      .flatMap(piece => [...piece.element.children])
      .filter(span => this.#rangesOf.get(span)?.some(range => range.id === id));
    for (const span of spans) span.classList.add("current");
    return spans;
  }

  /** Brings the ranges with this id into sight. */
  reveal(id, { focus = false } = {}) {
    const spans = this.#select(id);
    const target = spans.find(span => span.matches(".term")) ?? spans[0];
    if (!target) return;
    const [box, frame] = [target.getBoundingClientRect(), this.root.getBoundingClientRect()];
    if (
      box.top < frame.top + frame.height * 0.05 ||
      box.bottom > frame.bottom - frame.height * 0.2
    ) {
      target.scrollIntoView({ block: "center" });
    }
    if (focus) Object.assign(target, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  /** Each piece that holds these whole words, with the range of the first of them in it. */
  *find(words) {
    const escaped = words
      .trim()
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replace(/\s+/g, "\\s+");
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?:e?s)?(?![\\p{L}\\p{N}])`, "iu");
    for (const [source, { pieces }] of escaped ? this.#sources : []) {
      for (const { text, start: offset } of pieces) {
        const match = pattern.exec(text);
        if (!match) continue;
        const start = offset + [...text.slice(0, match.index)].length;
        yield { source, start, end: start + [...match[0]].length, text, pattern };
      }
    }
  }
}

function firstEndingAfter(pieces, offset) {
  let [low, high] = [0, pieces.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (pieces[middle].end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}
