// The chosen cue or finding. Its text is docked at the foot of the window, where it covers no ring.

import { Chart } from "./chart.js";
import { byId, html, wrapping } from "./dom.js";
import { isSameSound } from "./run.js";
import { voiceLane } from "./sound_lanes.js";
import { sentence, trueVoice } from "./verdict.js";

const RING_MARGIN = 8;
const MOST_COMPARED_ROWS = 3;

export class Choice {
  /**
   * @param {import("./model.js").Model} model
   * @param {import("./view.js").View} view
   */
  constructor(model, view) {
    this.model = model;
    /** @type {import("./run.js").Cue | undefined} */
    this.cue = undefined;
    /** @type {import("./run.js").Finding | undefined} */
    this.finding = undefined;
    /** The true voice of a finding. @type {import("./run.js").Voice | undefined} */
    this.truth = undefined;
    /** That one sound, in the truth and as it was heard. */
    this.comparison = new Chart(byId("comparison"), view, []);
  }

  /** @param {import("./marks.js").Subject} subject With neither a cue nor a finding, nothing is chosen. */
  set({ finding, cue = finding?.run.cueAtFault(finding) }) {
    [this.cue, this.finding, this.truth] = [cue, finding, finding && trueVoice(this.model, finding)];
    byId("dock").hidden = !cue && !finding;
    const [verdict, line] = [byId("verdict"), byId("line")];
    verdict.replaceChildren();
    line.replaceChildren();
    if (cue) wrapping(line, "span", cue.run.log.text(cue.row));
    this.comparison.setLanes(finding?.fault ? this.compare(finding.run, finding.fault.sound) : []);
    if (!finding) return;
    html(verdict, "b", `${finding.kind}: `).classList.toggle("bad", finding.fails);
    html(verdict, "span", sentence(this.model, finding));
  }

  /**
   * @param {import("./run.js").Run} run
   * @param {import("./run.js").Sound} sound
   * @returns {import("./lanes.js").Lane[]}
   */
  compare(run, sound) {
    return [{ label: "Truth", voices: this.model.truth }, run].map(({ label, voices }) => {
      const own = voices.filter((voice) => isSameSound(voice.sound, sound));
      // Here an empty lane says something.
      const [lane] = voiceLane(label, sound.side, own, MOST_COMPARED_ROWS);
      return lane ?? { type: "bars", name: label, tone: "", bars: [], rowHeight: 15 };
    });
  }
}

/**
 * Scrolls until rings lie between the pinned controls and the dock. If all do not fit, the last ones win.
 * @param {Element[]} rings From the top down.
 */
export function reveal(rings) {
  const top = byId("pinned").offsetHeight + RING_MARGIN;
  const bottom = innerHeight - byId("dock").offsetHeight - RING_MARGIN;
  const boxes = rings.map((ring) => ring.getBoundingClientRect());
  const last = boxes.at(-1);
  const first = last && boxes.find((box) => last.bottom - box.top <= bottom - top);
  if (first && (first.top < top || last.bottom > bottom))
    scrollBy(0, (first.top + last.bottom - top - bottom) / 2);
}
