import { byId, html, svg } from "./dom.js";
import { GATE_SHAPES, barShape } from "./marks.js";
import { MEANINGS } from "./words.js";

/**
 * Explains the marks that these lanes have.
 * @param {import("./lanes.js").Lane[]} lanes
 */
export function showLegend(lanes) {
  const [gates, kinds] = [new Set(), new Set()];
  for (const lane of lanes) {
    if (lane.type === "cues") lane.cues.forEach((cue) => gates.add(cue.gate));
    if (lane.type === "bars") lane.bars.forEach((bar) => kinds.add(bar.kind));
  }
  const classes = new Set([...kinds].flatMap((kind) => kind.split(" ")));
  /** @type {(width: number, kind: string, d: string, text: string) => void} */
  const explain = (width, kind, d, text) => {
    const item = html(byId("legend"), "li");
    const swatch = svg(item, "svg", { width, height: 14, viewBox: `${-width / 2} -7 ${width} 14` });
    svg(swatch, "path", { class: kind, d });
    item.append(text);
  };
  for (const [gate, d] of Object.entries(GATE_SHAPES)) {
    if (gates.has(gate)) explain(14, `cue ${gate}`, d, `cue ${gate}`);
  }
  for (const [kind, text] of Object.entries(MEANINGS)) {
    if (classes.has(kind)) explain(26, `bar ${kind}`, barShape(kind, -12, 12, -4.5, 4.5), text);
  }
}
