// Making elements. Text only ever goes in as text.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Spells out control characters and changes of text direction, which could hide or garble a name.
 * @param {string} text
 */
export function inert(text) {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/**
 * Appends an HTML element.
 * @param {Element} parent
 * @param {string} tag
 */
export function html(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = inert(text);
  return element;
}

/**
 * Appends an HTML element whose text may wrap after any comma, as a line of JSON should.
 * @param {Element} parent
 * @param {string} tag
 * @param {string} text
 */
export function wrapping(parent, tag, text) {
  const element = html(parent, tag);
  for (const part of inert(text).split(/(?<=,)/)) element.append(part, document.createElement("wbr"));
  return element;
}

/**
 * Appends an SVG element.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svg(parent, tag, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
  if (text) element.textContent = inert(text);
  return element;
}

/**
 * Breaks text into lines of this width, which a drawing cannot do for itself.
 * @param {string} text
 * @param {number} width
 * @param {Element} model An element with the font's size and family.
 */
export function wrapped(text, width, model) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  const { fontSize, fontFamily } = getComputedStyle(model);
  ruler.font = `${fontSize} ${fontFamily}`;
  const lines = [""];
  for (const word of text.split(/(?<= )/)) {
    if (ruler.measureText(lines.at(-1) + word).width > width) lines.push(word);
    else lines[lines.length - 1] += word;
  }
  return lines;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/**
 * A number to the digits that are worth reading.
 * @param {number} value
 */
export function short(value) {
  return String(Number(value.toPrecision(5)));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Items by a key, in the order in which each key first comes.
 * @template T, Key
 * @param {T[]} items
 * @param {(item: T) => Key} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<Key, T[]>} */
  const groups = new Map();
  for (const item of items) {
    if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
 * @param {number} least
 */
export function roundStep(least) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
