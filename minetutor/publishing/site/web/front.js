// The front page: a student's progress, and taking their work away and bringing it back.

const byId = (id) => document.getElementById(id);

async function showProgress() {
  const [all, models] = await Promise.all([entries(), storedModels().catch(() => [])]);
  const done = passed(all);
  let latest = 0;
  for (const row of document.querySelectorAll("[data-notebook]")) {
    const { notebook, title, exercises, questions } = SITE.course.parts.find((part) => part.notebook === row.dataset.notebook);
    const own = all.filter(({ exercise }) => [...exercises, ...questions].includes(exercise));
    const counts = [
      [exercises.filter((key) => done.has(key)).length, exercises.length, "exercises passed"],
      [questions.filter((key) => own.some(({ exercise }) => exercise === key)).length, questions.length, "questions answered"],
    ].filter(([, total]) => total);
    const sum = (column) => counts.reduce((total, count) => total + count[column], 0);
    Object.assign(row.querySelector("progress"), { max: sum(1) || 1, value: sum(0), hidden: !sum(1) });
    row.querySelector("small").innerHTML = counts.map(([count, total, what]) => `<span>${count} of ${total} ${what}</span>`).join(" ");
    const saved = models.filter(({ path }) => path === notebook).map((model) => model.last_modified);
    const time = Math.max(0, ...[...saved, ...own.map((entry) => entry.time)].map((text) => Date.parse(text) || 0));
    if (time <= latest) continue;
    latest = time;
    byId("next").textContent = `Continue with ${title}`;
    for (const kind of ["read", "work"]) byId(kind).href = row.querySelector(`.${kind}`).href;
  }
  byId("at-risk").hidden = !latest || Boolean(await askToKeep());
}

async function download() {
  const work = await storedFiles();
  if (!Object.keys(work).length) return ["This browser has no work of yours yet."];
  const zip = await zipOf(work);
  Object.assign(document.createElement("a"), { download: SITE.work, href: URL.createObjectURL(zip) }).click();
  return [`Saved as ${SITE.work}.`];
}

async function bring(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > SITE.most_bytes) return [SITE.too_much];
  const read = async (file) => [file.name, [toBase64(new Uint8Array(await file.arrayBuffer())), file.lastModified / 1000]];
  const chosen = Object.fromEntries(await Promise.all(files.map(read)));
  return changeWork(chosen, "").finally(() => void showProgress()); // That may wait for a permission.
}

async function report(job) {
  byId("outcome").textContent = "One moment…";
  byId("outcome").textContent = (await job.catch((error) => [`That did not work, and nothing has changed. ${error.message}`])).join("\n");
}

byId("download").onclick = () => report(download());
byId("bring").onclick = () => byId("files").click();
byId("files").onchange = ({ target }) => {
  if (target.files.length) report(bring([...target.files]));
  target.value = "";
};
onReturn(showProgress);
withFiles("readwrite", () => navigator.serviceWorker && location.hash !== "#cannot-keep")
  .catch(() => false)
  .then((canKeep) => {
    document.body.classList.toggle("cannot-keep", !canKeep);
    byId(isSecureContext ? "no-storage" : "no-https").hidden = Boolean(canKeep);
  });
