// Documents in, the glossary out, and the page's start.

const FORMAT_NAMES = {
  table: "Plain text",
  jsonl: "JSON lines",
  csv: "Spreadsheet",
  md: "Markdown",
  html: "Web page",
  docx: "Word",
  sphinx: "Sphinx glossary",
  latex: "LaTeX glossaries",
  anki: "Anki cards",
  abbreviations: "Abbreviations, in Markdown",
  "abbreviations-docx": "Abbreviations, in Word",
  records: "Records to train on",
};

const review = new Review();
const { connection, text } = review;
const welcome = byId("welcome");
// The sources of each document, as their names and elements.
const drawn = new Map();

/** Runs a request that the user asked for. Tells whether it went well. */
async function attempt(topic, act) {
  try {
    await act();
    report(topic);
    return true;
  } catch ({ message }) {
    report(topic, message.startsWith(topic) ? message : `${topic}: ${message}`, {
      canDismiss: true,
    });
    return false;
  } finally {
    connection.wake();
  }
}

async function drawDocuments(documents) {
  const ids = new Set(documents.map(own => own.id));
  for (const [id, sources] of drawn) {
    if (ids.has(id)) continue;
    for (const { name } of sources) text.remove(name);
    report(id);
    drawn.delete(id);
    review.forgetPlaces();
  }
  for (const { id, name, isOpened, errors } of documents) {
    if (!drawn.has(id) && isOpened) {
      const views = await (await request(`review/documents/${id}`)).json();
      const sources = (views.length ? views : [{ name, blocks: [] }]).map(own => ({
        name: own.name,
        element: text.add(own),
      }));
      const onclick = () =>
        attempt(name, () => request(`review/documents/${id}`, { method: "DELETE" }));
      sources[0].element.firstChild.append(
        make("button", { className: "plain", onclick, ariaLabel: `Close ${name}` }, "Close"),
      );
      drawn.set(id, sources);
      review.forgetPlaces();
    }
    if (drawn.has(id)) report(id, errors.join(" "));
  }
  const sources = documents.flatMap(({ id }) => drawn.get(id) ?? []);
  welcome.hidden = documents.length > 0;
  arrange(text.root, [welcome, ...sources.map(source => source.element)]);
  return sources.map(source => source.name);
}

async function showState(state, settled) {
  const sourceNames = await drawDocuments(state.documents);
  review.update(state, sourceNames, settled);
  report(
    "decisions",
    state.slip && `${state.slip} No decision can be saved until that is put right.`,
  );
  report("checks", state.checkFault && `The checks failed with ${state.checkFault}.`);
  const wasReading = !byId("reading").hidden;
  byId("reading").hidden = !state.reading;
  if (state.reading) {
    byId("read").value = state.reading.done;
    setText(
      byId("reading-name"),
      `Reading ${state.reading.name}: ${Math.floor(state.reading.done * 100)}%`,
    );
  }
  if (wasReading !== Boolean(state.reading))
    setText(byId("said"), state.reading ? "Reading…" : "Finished reading.");
  if (!byId("format").length) {
    const options = Object.entries(state.formats).map(([value, ending]) =>
      make(
        "option",
        { value, selected: value === "docx" },
        `${FORMAT_NAMES[value] ?? value} (${ending})`,
      ),
    );
    byId("format").append(...options);
  }
}

function showReach(error) {
  const waiting = connection.pending.filter(step => !step.isSent).length;
  const unsaved = waiting
    ? ` ${counted(waiting, "decision")} will be saved when it is back: keep this tab open.`
    : "";
  report("server", error && error.message + unsaved);
}

function upload(file) {
  const body = new FormData();
  body.append("file", file);
  return attempt(file.name, () => request("review/documents", { method: "POST", body }));
}

async function openFiles(files) {
  byId("open-dialog").close();
  for (const file of [...files]) await upload(file);
  byId("files").value = "";
}

const openText = words =>
  attempt("Pasted text", () =>
    request("review/documents", { method: "POST", json: { text: words } }),
  );

byId("open").onclick = () => byId("open-dialog").showModal();
byId("choose").onclick = () => byId("files").click();
byId("files").onchange = event => openFiles(event.target.files);
byId("read-pasted").onclick = async () => {
  if (!byId("pasted").value.trim()) return byId("pasted").focus();
  byId("open-dialog").close();
  if (await openText(byId("pasted").value)) byId("pasted").value = "";
};
document.addEventListener("paste", event => {
  if (isTyping(event) || review.editor.isOpen) return;
  const words = event.clipboardData.getData("text/plain");
  if (event.clipboardData.files.length && !words) openFiles(event.clipboardData.files);
  else if (!welcome.hidden && words.trim()) openText(words);
  else if (words.trim()) {
    byId("pasted").value = words;
    byId("open").click();
  }
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, event => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFiles(event.dataTransfer.files);
  });
}

byId("export").onclick = () => {
  const unreviewed = review.left
    ? ` It includes the ${counted(review.left, "entry", "entries")} left to review.`
    : "";
  byId("export-note").textContent = `Rejected entries are left out.${unreviewed}`;
  byId("export-dialog").showModal();
};
byId("download").onclick = () => {
  byId("export-dialog").close();
  setText(byId("said"), "Exporting…");
  attempt("Export", async () => {
    await Promise.all(connection.pending.map(step => step.outcome));
    const query = new URLSearchParams({
      format: byId("format").value,
      key_terms: byId("export-key-terms").checked,
    });
    const response = await request(`review/export?${query}`);
    const [, download] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }).then(isDone => setText(byId("said"), isDone ? "Exported." : ""));
};

byId("help").onclick = () => byId("help-dialog").showModal();
byId("letter-keys").checked = localStorage.getItem("letter-keys") !== "false";
byId("letter-keys").onchange = event => localStorage.setItem("letter-keys", event.target.checked);
for (const button of document.querySelectorAll("[data-closes]"))
  button.onclick = () => button.closest("dialog").close();

connection.run(showState, showReach);
