// The chosen cue or finding. Its text is docked at the foot of the window, where it covers no ring.

import { byId, html, wrapping } from "./dom.js";
import { sentence } from "./words.js";

const RING_MARGIN = 8;

export class Choice {
  constructor() {
    /** @type {import("./run.js").Cue | undefined} */
    this.cue = undefined;
    /** @type {import("./run.js").Finding | undefined} */
    this.finding = undefined;
  }

  /** @param {import("./marks.js").Subject} subject With neither a cue nor a finding, nothing is chosen. */
  set({ finding, cue = finding?.cue }) {
    [this.cue, this.finding] = [cue, finding];
    byId("dock").hidden = !cue && !finding;
    const [verdict, line] = [byId("verdict"), byId("line")];
    verdict.replaceChildren();
    line.replaceChildren();
    if (finding) html(verdict, "b", `${finding.kind} `);
    if (finding) html(verdict, "span", sentence(finding));
    if (cue) wrapping(line, "span", cue.run.log.text(cue.row));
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
