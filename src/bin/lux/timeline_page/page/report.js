// What the page says of the whole run: the summary, the counts and the list of findings.

import { byId, counted, grouped, html, inert } from "./dom.js";
import { FAILED } from "./run.js";
import { COUNTS, auditText } from "./words.js";

/** The most findings of one kind and one run in the list. The chart marks them all. */
const MOST_LISTED = 1000;
/** A page with more findings than this starts with each kind folded. */
const MOST_UNFOLDED = 60;

/** @param {import("./model.js").Model} model */
export function showSummary({ title, ticks, seed, trialSeed, runs }) {
  byId("title").textContent = inert(title);
  document.title = `${inert(title)} · Lux timeline`;
  if (!runs.length) return;
  const [{ summary, label }] = runs;
  const parts = [
    counted(ticks, "tick"),
    counted(summary?.frames ?? 0, "frame"),
    trialSeed === null ? `seed ${seed}` : `rollback seed ${trialSeed} · battle seed ${seed}`,
    `hash ${summary?.hash}`,
    runs.length === 1 ? `policy ${label}: ${auditText(runs[0])}` : `${runs.length} policies on one run`,
  ];
  byId("summary").textContent = inert(parts.join(" · "));
}

/**
 * Each count of each run, with what it means.
 * @param {import("./model.js").Model} model
 */
export function showCounts({ runs }) {
  const table = byId("counts");
  const heads = html(html(table, "thead"), "tr");
  for (const name of ["Count", ...runs.map((run) => run.label)])
    html(heads, "th", name).setAttribute("scope", "col");
  for (const [name, meaning] of Object.entries(COUNTS)) {
    const body = html(table, "tbody");
    const row = html(body, "tr");
    html(row, "th", name).setAttribute("scope", "row");
    for (const run of runs) {
      const cell = html(row, "td", (run.summary?.audit[name] ?? 0).toLocaleString("en"));
      cell.classList.toggle(
        "bad",
        run.findings.some(({ kind }) => kind === name),
      );
    }
    html(html(body, "tr"), "td", meaning).setAttribute("colspan", String(runs.length + 1));
  }
}

/**
 * @param {Element} parent
 * @param {import("./run.js").Finding[]} findings
 * @param {number} count How many there are, with those that the page does not hold.
 * @param {(finding: import("./run.js").Finding) => void} choose
 */
function listFindings(parent, findings, count, choose) {
  const list = html(parent, "ol");
  for (const finding of findings.slice(0, MOST_LISTED)) {
    html(html(list, "li"), "button", `${finding.kind} ${finding.text}`).addEventListener("click", () =>
      choose(finding),
    );
  }
  if (count > list.children.length)
    html(list, "li", `and ${counted(count - list.children.length, "more finding")}`);
}

/**
 * @param {import("./model.js").Model} model
 * @param {(finding: import("./run.js").Finding) => void} choose
 */
export function showFindings({ runs }, choose) {
  const panel = byId("findings");
  const total = runs.reduce((sum, run) => sum + run.findings.length + run.failedLeftOut, 0);
  for (const run of runs) {
    for (const [kind, findings] of grouped(run.findings, (finding) => finding.kind)) {
      const count = findings.length + (kind === FAILED ? run.failedLeftOut : 0);
      const fold = /** @type {HTMLDetailsElement} */ (html(panel, "details"));
      const summary = html(fold, "summary", runs.length > 1 ? `${run.label}: ` : "");
      html(summary, "b", `${count.toLocaleString("en")} ${kind}`);
      html(summary, "span", kind === FAILED ? "an expectation that does not hold" : COUNTS[kind]);
      const fill = () => listFindings(fold, findings, count, choose);
      fold.open = total <= MOST_UNFOLDED;
      if (fold.open) fill();
      else fold.addEventListener("toggle", fill, { once: true });
    }
  }
  const notJudged = runs.flatMap((run) => run.notJudged);
  if (total) byId("finding-count").textContent = `(${total.toLocaleString("en")})`;
  else html(panel, "p", notJudged.length ? "No sound fault." : "No failed expectation, and no sound fault.");
  for (const what of notJudged) html(panel, "p", `Not judged: ${what}`);
}
