const token = new URLSearchParams(location.search).get("token");

/** The server answered, and said no. */
class Refusal extends Error {}
class NoAnswer extends Error {}

async function request(path, { json, ...options } = {}) {
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (json) headers["Content-Type"] = "application/json";
  const response = await fetch(path, {
    headers,
    body: json && JSON.stringify(json),
    ...options,
  }).catch(() => {
    throw new NoAnswer("The server does not answer.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  if (response.status === 413) throw new Refusal("It is larger than the server’s --max-upload.");
  const message = typeof detail === "string" ? detail : `The server answered ${response.status}.`;
  throw Object.assign(new Refusal(message), { isConflict: response.status === 409 });
}

/**
 * Saves steps one at a time, in order, and between them asks for the review's state. A step is
 * `{changes: [{name, before, after}]}` and whatever the page adds. While the server is away, steps wait.
 */
class Connection {
  state = null;
  // The steps that `state` does not show yet.
  pending = [];
  #shownRevision = "";
  #wake = () => {};

  async run(onState, onReach) {
    addEventListener(
      "beforeunload",
      event => this.pending.some(step => !step.isSent) && event.preventDefault(),
    );
    document.addEventListener("visibilitychange", () => this.wake());
    for (;;) {
      const woken = new Promise(resolve => (this.#wake = resolve));
      try {
        for (const step of this.pending) if (!step.isSent) await this.#send(step);
        const response = await request(`review?known=${this.#shownRevision}`);
        const isNew = response.status !== 204;
        if (isNew) this.state = await response.json();
        const settled = this.pending.filter(step => step.isSent);
        if (isNew || settled.length) await onState(this.state, settled);
        this.#shownRevision = this.state.revision;
        this.pending = this.pending.filter(step => !settled.includes(step));
        for (const step of settled) step.settle(step.refusal);
        onReach(null);
      } catch (error) {
        if (!(error instanceof Refusal || error instanceof NoAnswer)) reportError(error);
        onReach(error);
      }
      const pause = this.state?.reading ? 500 : document.hidden ? 10000 : 1500;
      await Promise.race([woken, new Promise(resolve => setTimeout(resolve, pause))]);
    }
  }

  async #send(step) {
    try {
      await request("review/decisions", {
        method: "POST",
        json: { file: step.file, changes: step.changes },
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      step.refusal = error;
    }
    step.isSent = true;
  }

  wake() {
    this.#wake();
  }

  /** Resolves once the page shows the outcome: with nothing, or with a `Refusal`. */
  save(step) {
    const waiting = { ...step, file: this.state.file };
    waiting.outcome = new Promise(resolve => (waiting.settle = resolve));
    this.pending.push(waiting);
    this.wake();
    return waiting.outcome;
  }

  /** A term's fields, as they will be once the pending steps are saved. */
  decision(name) {
    const { decisions } = this.state;
    const own = this.pending.flatMap(step => step.changes).filter(change => change.name === name);
    return Object.assign(
      {},
      Object.hasOwn(decisions, name) && decisions[name],
      ...own.map(change => change.after),
    );
  }

  /** The server refuses it if the file no longer holds what the editor saw. */
  change(name, after, seen = this.decision(name)) {
    return {
      name,
      after,
      before: Object.fromEntries(Object.keys(after).map(field => [field, seen[field] ?? null])),
    };
  }
}
