// Carries the upload card's requests to Python, and its replies back. Notebooks load this
// file as it is, through anywidget; the website imports `attachUpload`.

const PACE = 1000; // Milliseconds between two lines of progress, so that each can be read out.
const CHUNK = 2 ** 21; // Jupyter refuses a large message.
// After one of these choices, Python has to offer the others again.
const LEADING = ["label", "positive", "counts", "categories", "inspected", "kind", "mark", "unknown", "zeros"];
const CHANGED = "The file has been changed or moved since you chose it. Choose it again: your settings are kept.";

/** The file as it is now. A browser may refuse to read one that has been saved again. */
async function bytesOf(file) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(CHANGED);
  }
}

/**
 * `python` has `call(action, values, bytes, onProgress)`, which gives a promise of a reply,
 * `cancel()`, which makes that promise fail, and `explain(place, retry)` for any other failure.
 * One that outlives the page also has `remember(state)`, and gives that back as `remembered`.
 */
export function attachUpload(root, python) {
  const part = (name) => root.querySelector(`[data-part=${name}]`);
  const step = (name) => root.querySelector(`[data-step=${name}]`);
  const fileInput = (form) => form.querySelector("[type=file]");
  const files = new Map(); // Each step's file. The second one outlasts its form.
  const waiting = new Map();
  let running;
  // All that the reader has changed: each file's fields, the choices and the threshold.
  let state = { choices: {}, threshold: 0.5, ...python.remembered };
  let answered = state.choices; // The choices that the controls on show were made for.

  function update(changes) {
    state = { ...state, ...changes };
    python.remember?.(state);
  }

  /** They are gathered when a request's turn comes, so they are never out of date. */
  function valuesFor({ action, what }) {
    const { choices, threshold } = state;
    const upload = { file: state[action], kept: !files.has(action) };
    return {
      open: { ...upload, choices },
      restore: { file: state.open, choices, threshold },
      choose: { choices },
      analyze: { choices, threshold },
      predict: { ...upload, threshold },
      save: { what, threshold },
    }[action] ?? { threshold };
  }

  // One request is out at a time. Of those that wait, only the newest of each kind is sent.
  async function request(action, form, what) {
    const job = { action, form, what };
    // Enter in a box asks twice: once for the change, and once for the form.
    const isRunning = running?.action === action && !running.cancelled;
    if (isRunning && JSON.stringify(running.values) === JSON.stringify(valuesFor(job))) {
      waiting.delete(action);
      return;
    }
    waiting.set(action, job);
    if (running) return;
    for (const next of waiting.values()) {
      waiting.delete(next.action);
      if (root.contains(next.form) && !next.form.hidden) await run((running = next));
    }
    running = undefined;
  }

  async function run(job) {
    const { action, form } = job;
    const [status, stop] = form.querySelector(".lr-activity").children;
    const problem = form.querySelector(".lr-problem");
    job.values = valuesFor(job);
    if (action === "analyze") clearReport();
    if (action === "open") step("analyze").querySelector(".lr-problem").replaceChildren();
    if (action === "predict") part("predictions").replaceChildren();
    problem.replaceChildren();
    root.dataset.state = "busy";

    let latest = "Working";
    const showProgress = () => {
      if (status.textContent !== `${latest}…`) status.textContent = `${latest}…`;
      stop.hidden = false;
      if (action === "threshold") root.dataset.stale = "";
    };
    const timer = setInterval(showProgress, PACE);
    if (action !== "threshold") showProgress();
    let reply = {};
    try {
      const bytes = job.values.kept === false ? await bytesOf(files.get(action)) : undefined;
      if (!job.cancelled) reply = await python.call(action, job.values, bytes, (text) => (latest = text));
      root.dataset.state = "live";
    } catch (error) {
      root.dataset.state = job.cancelled ? "live" : "error";
      if (error.message === CHANGED) problem.append(CHANGED);
      else if (!job.cancelled) python.explain(problem, () => request(action, form, job.what));
    }
    clearInterval(timer);
    if (stop.matches(":focus")) form.querySelector(".lr-main, input, button").focus();
    stop.hidden = true;
    status.textContent = job.cancelled ? "Cancelled." : (reply.say ?? "");
    if (job.cancelled) reply = {};
    if (reply.parts?.choices) answered = job.values.choices;
    else if (action === "open" && !waiting.has("open")) clearChoices();
    show(reply, form);
  }

  function show({ parts = {}, problem, save }, form) {
    for (const [name, markup] of Object.entries(parts)) {
      // Predictions that were cleared, or never finished, do not come back with the slider.
      if (name === "predictions" && form.dataset.step === "threshold" && !step("download")) continue;
      if (name === "choices") replaceChoices(markup);
      else if (part(name)) part(name).innerHTML = markup;
    }
    if (parts.panels) delete root.dataset.stale;
    if (parts.report && state.predict) {
      fillFile(step("predict"), state.predict);
      if (!parts.predictions) request("predict", step("predict"));
    }
    if (parts.report && form.matches(":focus-within")) root.querySelector("[data-focus]").focus();
    if (problem) {
      form.querySelector(".lr-problem").textContent = problem;
      if (fileInput(form)) form.querySelector("details").open = true;
    }
    if (save) {
      const href = URL.createObjectURL(new Blob([save.text], { type: save.type }));
      Object.assign(document.createElement("a"), { href, download: save.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }
  }

  /** New controls take over the focus and the open folds of the old ones. */
  function replaceChoices(markup) {
    const place = part("choices");
    const focused = place.querySelector(":focus");
    const folds = [...place.querySelectorAll("details")].map((fold) => fold.open);
    place.innerHTML = markup;
    step("analyze").hidden = false;
    place.querySelectorAll("details").forEach((fold, at) => (fold.open = folds[at] ?? false));
    showChoices();
    const same = (control) => control.name === focused?.name && control.dataset.key === focused.dataset.key;
    [...place.querySelectorAll("[name]")].find(same)?.focus({ preventScroll: true });
  }

  function showChoices() {
    step("analyze").reset();
    for (const control of part("choices").querySelectorAll("[name]:enabled")) {
      const { key } = control.dataset;
      const own = state.choices[control.name];
      const value = key === undefined ? own : new Map(Object.entries(own ?? {})).get(key);
      if (value === undefined) continue;
      if (control.type === "checkbox") control.checked = value;
      else if (!control.options || [...control.options].some((option) => option.value === value)) control.value = value;
    }
  }

  function record(...controls) {
    const choices = { ...state.choices };
    for (const { name, type, checked, value, dataset } of controls) {
      const chosen = type === "checkbox" ? checked : value;
      choices[name] = dataset.key === undefined ? chosen : { ...choices[name], [dataset.key]: chosen };
      if (name === "label") delete choices.positive;
    }
    update({ choices });
    dropReport();
  }

  function cancel() {
    waiting.clear();
    if (!running) return;
    running.cancelled = true;
    python.cancel();
  }

  /** Cancel takes back the choices that Python was still working on. */
  function takeBack() {
    const others = Object.entries(state.choices).filter(([name]) => !LEADING.includes(name));
    const before = Object.entries(answered).filter(([name]) => LEADING.includes(name));
    update({ choices: Object.fromEntries([...others, ...before]) });
    showChoices();
  }

  function clearChoices() {
    part("choices").replaceChildren();
    step("analyze").hidden = true;
  }

  function clearReport() {
    part("report").replaceChildren();
  }

  /** A report never stays on the page beside choices or settings that it was not made from. */
  function dropReport() {
    waiting.delete("analyze");
    if (running?.action === "analyze" || part("report").contains(running?.form ?? null)) {
      running.cancelled = true;
      python.cancel();
    }
    clearReport();
    step("analyze").querySelector("[role=status]").replaceChildren();
  }

  function dropResultsOf(form) {
    if (form.dataset.step === "open") dropReport();
    else for (const place of [part("predictions"), form.querySelector("[role=status]")]) place.replaceChildren();
  }

  function fillFile(form, { name, ...fields }) {
    form.dataset.file = name;
    for (const [field, value] of Object.entries(fields)) form.elements[field].value = value;
  }

  function fieldsOf(form) {
    return { ...Object.fromEntries(new FormData(form)), name: form.dataset.file ?? "" };
  }

  function read(form) {
    const file = fieldsOf(form);
    if (!file.name && !file.sample) return show({ problem: "Choose a file first." }, form);
    dropResultsOf(form);
    update({ [form.dataset.step]: file });
    request(form.dataset.step, form);
  }

  /** Another file starts afresh. One of the same name, perhaps edited, keeps what was chosen for it. */
  function pick(form, input) {
    const file = input.files?.[0];
    if (!file && !input.value) return;
    const isFirst = form.dataset.step === "open";
    if (isFirst || running?.form === form) cancel();
    const isAnother = !file || file.name !== form.dataset.file;
    if (isAnother && state[form.dataset.step]) {
      for (const field of form.querySelectorAll("input, select")) if (field !== input) field.value = "";
      if (isFirst) update({ choices: {}, threshold: 0.5, predict: undefined });
    }
    if (isFirst) clearChoices();
    dropResultsOf(form);
    files.delete(form.dataset.step);
    delete form.dataset.file;
    if (file?.size > Number(root.dataset.mostBytes)) {
      form.querySelector("[role=status]").replaceChildren();
      form.querySelector(".lr-problem").textContent = root.dataset.tooLarge;
      if (!isFirst) update({ predict: undefined });
      return;
    }
    if (file) {
      files.set(form.dataset.step, file);
      form.dataset.file = file.name;
    }
    read(form);
  }

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (fileInput(form)) return read(form);
    // A box that still has the focus has not reported its change, but what it shows must count.
    const typed = Object.entries(fieldsOf(step("open")));
    if (typed.some(([name, value]) => value !== state.open[name])) read(step("open"));
    request(form.dataset.step, form, event.submitter?.value);
  });
  root.addEventListener("input", ({ target }) => {
    if (target.name === "threshold") {
      target.nextElementSibling.textContent = target.valueAsNumber.toFixed(2);
      update({ threshold: target.valueAsNumber });
      request("threshold", target.form);
    } else if (target.type === "text") {
      if (fileInput(target.form)) dropResultsOf(target.form);
      else record(target);
    }
  });
  root.addEventListener("change", ({ target }) => {
    const { form, name } = target;
    if (target.type === "file" || name === "sample") return pick(form, target);
    if (fileInput(form) && state[form.dataset.step]) return read(form);
    if (form.dataset.step !== "analyze") return;
    record(target);
    if (LEADING.includes(name)) request("choose", form);
  });
  root.addEventListener("click", ({ target }) => {
    const { action } = target.dataset;
    if (target.type === "file") target.value = ""; // So that an edited file can be chosen again.
    if (action === "cancel") {
      if (running?.action === "choose" || waiting.has("choose")) takeBack();
      cancel();
    }
    if (action === "all" || action === "none") {
      const boxes = root.querySelectorAll("[name=features]:enabled");
      for (const box of boxes) box.checked = action === "all";
      record(...boxes);
    }
  });
  root.dataset.state = "live";
  if (state.open) {
    fillFile(step("open"), state.open);
    request("restore", step("open"));
  }
}

/** The notebook's Python: its kernel, reached by the widget's messages. */
function kernel(model) {
  let job;
  model.on("msg:custom", ({ id, progress, reply }) => {
    if (id !== job?.id) return;
    if (reply) job.resolve(reply);
    else job.onProgress(progress);
  });
  return {
    call: (action, values, bytes = new Uint8Array(), onProgress) =>
      new Promise((resolve, reject) => {
        job = { id: Math.random(), resolve, reject, onProgress };
        onProgress("Waiting for the notebook's kernel. If it has restarted, run this cell again");
        for (let at = 0; at < bytes.length; at += CHUNK) {
          model.send({ chunk: at }, undefined, [bytes.slice(at, at + CHUNK).buffer]);
        }
        model.send({ id: job.id, action, values });
      }),
    cancel() {
      job?.reject(new Error("Cancelled"));
      model.send({ cancel: true });
    },
    remembered: model.get("remembered"),
    remember(state) {
      model.set("remembered", JSON.parse(JSON.stringify(state)));
      model.save_changes();
    },
    explain: (place) => place.append("The notebook's kernel did not answer. Run this cell again."),
  };
}

export default {
  render({ model, el }) {
    el.innerHTML = model.get("markup");
    // Or JupyterLab would take the arrow keys from whichever control has the focus.
    el.addEventListener("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"));
    attachUpload(el.querySelector("[data-upload]"), kernel(model));
  },
};
