// The page is a function of its state. `refresh` calls that function and changes only what differs,
// so focus, scrolling and open sections stay put. Text enters as text nodes, and never as markup.

const LIVE_PROPERTIES = ["value", "checked"]; // the user changes these too
const SVG_TAGS = ["svg", "polyline", "line", "text"];
const FOCUSABLE = ":is(input, select, textarea, button, summary):not(:disabled, [tabindex='-1'])";
const described = new WeakMap(); // for each node: its key and its last properties
let draw, isDue;
let afterwards = [];

/** Describes an element. Children may be nested in arrays; false, null and "" hold a place. */
export const h = (tag, properties, ...children) => ({ tag, properties, children });

export function mount(root, view) {
  draw = () => update(root, view());
  refresh();
}

export function refresh(then) {
  if (typeof then === "function") afterwards.push(then);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    const due = afterwards;
    afterwards = [];
    const focused = lineageOf(document.activeElement);
    draw();
    keepFocusNear(focused);
    for (const action of due) action();
  });
}

const lineageOf = (node) => (node && node !== document.body ? [node, ...lineageOf(node.parentElement)] : []);

/** When the focused control is removed or disabled, the focus goes to the nearest one that is left. */
function keepFocusNear([focused, ...ancestors]) {
  if (!focused || (focused.isConnected && !focused.disabled)) return;
  const near = ancestors.find((node) => node.isConnected && node.querySelector(FOCUSABLE));
  near?.querySelector(FOCUSABLE).focus({ preventScroll: true });
}

const create = (tag) =>
  SVG_TAGS.includes(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);

function keyed(child, place = "") {
  if (Array.isArray(child)) return child.flatMap((each, index) => keyed(each, `${place}.${index}`));
  if (!child && child !== 0) return [];
  return [[`${place}:${child.tag}:${child.properties?.id}`, child]];
}

function update(parent, children) {
  const wanted = new Map(keyed(children));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = described.get(node)?.key;
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? (child.tag ? create(child.tag) : new Text());
    if (child.tag) {
      update(node, child.children);
      setProperties(node, described.get(node)?.properties ?? {}, child.properties);
    } else if (node.data !== String(child)) node.data = child;
    described.set(node, { key, properties: child.properties });
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function setProperties(node, before, now) {
  for (const name of Object.keys({ ...before, ...now })) {
    const value = now[name];
    if (LIVE_PROPERTIES.includes(name)) {
      if (node[name] !== value) node[name] = value;
      continue;
    }
    if (value === before[name]) continue;
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value ?? "");
    else if (value === undefined || value === null) node.removeAttribute(name);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) node.toggleAttribute(name, value);
    else node.setAttribute(name, value);
  }
}
