// Builds DOM nodes. Strings always go in as text, so nothing a user or a model wrote can become markup.

const PROPERTIES = new Set(["value", "checked", "selected", "disabled", "hidden", "open"]);

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  const props = rest[0]?.constructor === Object ? rest.shift() : {};
  fill(element, ...rest);
  for (const [name, value] of Object.entries(props)) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (name.startsWith("aria-") || value !== false) element.setAttribute(name, value);
  }
  if (classes.length) element.classList.add(...classes);
  return element;
}

/** `h("a.button", { href, onclick }, "text", child)`. The props are optional; null and false children are skipped. */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag), selector, rest);

export const svg = (selector, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);

/** Replace an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(
    ...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""),
  );
  return element;
}

/** Sets CSS properties, and returns the element. The page's security policy forbids a `style` attribute. */
export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
  return element;
}

/** Load a style sheet of /static/css once. */
export function stylesheet(name) {
  const href = `/static/css/${name}.css`;
  if (document.querySelector(`link[href="${href}"]`)) return Promise.resolve();
  return new Promise((done) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done })),
  );
}
