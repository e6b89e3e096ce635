// What the page says of the whole run: the summary, the counts and the list of findings.

import { byId, counted, grouped, html, inert } from "./dom.js";
import { FAILED, tally } from "./run.js";
import { OTHER_COUNTS, auditText } from "./words.js";

/** The most findings of one kind and one run in the list. The chart marks them all. */
const MOST_LISTED = 1000;
/** A page with more findings than this starts with each kind folded. */
const MOST_UNFOLDED = 60;

/** @param {import("./model.js").Model} model */
export function showSummary({ title, ticks, seed, trialSeed, network, log, runs }) {
  byId("title").textContent = inert(title);
  document.title = `${inert(title)} · Lux timeline`;
  const summary = log.shapes.findLast(({ event }) => event === "summary");
  const seeds = trialSeed === null ? `seed ${seed}` : `rollback seed ${trialSeed} · battle seed ${seed}`;
  const facts = [
    counted(ticks, "tick"),
    counted(summary?.frames ?? 0, "frame"),
    seeds,
    `hash ${summary?.hash}`,
  ];
  if (network) facts.push(`${network[0].toUpperCase()}’s machine: ${network[1]}`);
  html(byId("summary"), "p", facts.join(" · "));
  if (runs.length === 1) html(byId("summary"), "p", `policy ${runs[0].label}: ${auditText(runs[0])}`);
}

/**
 * Each count of each run, with what it means.
 * @param {import("./model.js").Model} model
 */
export function showCounts({ runs, faults }) {
  const table = byId("counts");
  const heads = html(html(table, "thead"), "tr");
  for (const name of ["Count", ...runs.map((run) => run.label)])
    html(heads, "th", name).setAttribute("scope", "col");
  const meanings = new Map([...faults, ...Object.entries(OTHER_COUNTS)]);
  for (const name in runs[0].counts) {
    const body = html(table, "tbody");
    const row = html(body, "tr");
    html(row, "th", name).setAttribute("scope", "row");
    for (const run of runs) {
      const cell = html(row, "td", run.counts[name].toLocaleString("en"));
      cell.classList.toggle(
        "bad",
        run.findings.some(
          ({ kind, fails }) => fails && name === (kind === "ghost" ? "avoidable_ghost" : kind),
        ),
      );
    }
    html(html(body, "tr"), "td", meanings.get(name)).setAttribute("colspan", String(runs.length + 1));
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
  const listed = findings.slice(0, MOST_LISTED);
  for (const finding of listed) {
    const times = finding.times > 1 ? `, ${finding.times} times` : "";
    const button = html(html(list, "li"), "button", `${finding.kind} ${finding.text}${times}`);
    button.addEventListener("click", () => choose(finding));
  }
  if (count > tally(listed)) html(list, "li", `and ${counted(count - tally(listed), "more finding")}`);
}

/**
 * @param {import("./model.js").Model} model
 * @param {(finding: import("./run.js").Finding) => void} choose
 */
export function showFindings({ runs, faults }, choose) {
  const panel = byId("findings");
  const total = runs.reduce((sum, run) => sum + tally(run.findings) + run.failedLeftOut, 0);
  for (const run of runs) {
    for (const [kind, findings] of grouped(run.findings, (finding) => finding.kind)) {
      const count = tally(findings) + (kind === FAILED ? run.failedLeftOut : 0);
      const fold = /** @type {HTMLDetailsElement} */ (html(panel, "details"));
      const summary = html(fold, "summary", runs.length > 1 ? `${run.label}: ` : "");
      const fails = findings.some((finding) => finding.fails);
      html(summary, "b", `${count.toLocaleString("en")} ${kind}`).classList.toggle("bad", fails);
      html(summary, "span", kind === FAILED ? "an expectation that does not hold" : faults.get(kind));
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
