// Each drawing describes the whole page, and `patch` changes only what differs from the drawing before. So focus,
// scrolling, animations and the browser's own translation all last. Text only ever becomes a text node.

/**
 * @typedef {{tag: string, props: Record<string, any>, children: Drawn[]}} Tag
 * @typedef {Tag | string} Drawn
 * @typedef {Drawn | null | undefined | false} Maybe
 * @typedef {Maybe | Maybe[]} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Element, {tag: Tag, nodes: Map<string, ChildNode>}>} */
const drawnAs = new WeakMap();

/**
 * `name` is a tag and its classes, as in "p.quiet". Props are attributes, but for `key`, `is` (classes that
 * may apply), `style`, `on…`, and `added` and `drawn`, which are called with the element.
 * @param {string} name @param {Tag["props"]} [props] @param {...Child} children @returns {Tag}
 */
export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const { is = {}, ...rest } = props;
  classes.push(...Object.keys(is).filter((each) => is[each]));
  const kept = /** @type {Drawn[]} */ (children.flat().filter(Boolean));
  return { tag, props: { class: classes.join(" ") || null, key: name, ...rest }, children: kept };
}

/** @param {Element} root @param {Child[]} children */
export function patch(root, children) {
  /** @type {(() => void)[]} */
  const afterwards = [];
  update(root, h("root", {}, ...children), afterwards);
  afterwards.forEach((call) => call());
}

/** @param {Element} element @param {Tag} tag @param {(() => void)[]} afterwards */
function update(element, tag, afterwards) {
  const before = drawnAs.get(element);
  if (before && before.tag === tag) return;
  const earlier = before ? Array.from(before.nodes.values()) : [];
  /** @type {Map<string, ChildNode>} */
  const nodes = new Map();
  for (const child of tag.children) {
    let identity = typeof child === "string" ? ` ${child}` : `${child.tag} ${child.props.key}`;
    while (nodes.has(identity)) identity += "\n";
    const node = (before && before.nodes.get(identity)) || create(element, child);
    nodes.set(identity, node);
    if (typeof child !== "string") update(/** @type {Element} */ (node), child, afterwards);
  }
  const wanted = Array.from(nodes.values());
  if (wanted.length !== earlier.length || wanted.some((node, at) => node !== earlier[at]))
    arrange(element, wanted);
  setProps(/** @type {HTMLElement} */ (element), tag.props, before ? before.tag.props : {});
  drawnAs.set(element, { tag, nodes });
  if (!before && tag.props.added) afterwards.push(() => tag.props.added(element));
  if (tag.props.drawn) afterwards.push(() => tag.props.drawn(element));
}

/** @param {Element} parent @param {ChildNode[]} wanted */
function arrange(parent, wanted) {
  for (const node of Array.from(parent.childNodes)) if (!wanted.includes(node)) node.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] || null);
  });
}

/** @param {Element} parent @param {Drawn} child */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {HTMLElement} element @param {Tag["props"]} props @param {Tag["props"]} before */
function setProps(element, props, before) {
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before[name] || ["key", "added", "drawn"].includes(name)) continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (name === "style") {
      for (const each in value)
        if (!before.style || value[each] !== before.style[each]) element.style.setProperty(each, value[each]);
    } else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}
