// Builds elements. A text is always a text node, so nothing that a user wrote can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */

/**
 * Makes an element. Of its properties, `class`, `list` and those with a hyphen are attributes, and `style` holds CSS properties.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} [properties] @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name === "style") {
      for (const [property, setting] of Object.entries(/** @type {object} */ (value))) element.style.setProperty(property, String(setting));
    } else if (name === "class" || name === "list" || name.includes("-")) {
      element.setAttribute(name, String(value));
    } else {
      Reflect.set(element, name, value);
    }
  }
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} [attributes] @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/** Replaces an element's children, leaving out those that are false or absent. @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(3)) {
    if (child || child === 0) fragment.append(child instanceof Node ? child : String(child));
  }
  element.replaceChildren(fragment);
}

/**
 * Redraws an element, keeping the focus, and what was being typed, on the control with the same data-key,
 * and the place in each part with the same data-scroll.
 * @param {HTMLElement} element @param {() => Child} draw
 */
export function redraw(element, draw) {
  const old = document.activeElement;
  const hadFocus = old instanceof HTMLElement && element.contains(old);
  const wasTyping = hadFocus && old.dataset.typing !== undefined;
  const { scrollTop } = element;
  const scrolled = new Map(scrollers(element).map((part) => [part.dataset.scroll, { top: part.scrollTop, left: part.scrollLeft }]));
  const content = draw();
  if (hadFocus) old.onblur = null; // it is replaced, not left
  fill(element, content);
  element.scrollTop = scrollTop;
  for (const part of scrollers(element)) part.scrollTo(scrolled.get(part.dataset.scroll));
  if (!hadFocus) return;
  const twin = [...element.querySelectorAll("[data-key]")].find((other) => other.getAttribute("data-key") === old.dataset.key);
  (twin instanceof HTMLElement ? twin : element).focus({ preventScroll: true });
  if (isTextBox(old) && isTextBox(twin)) {
    if (wasTyping && twin.value !== old.value) {
      twin.value = old.value;
      twin.dispatchEvent(new Event("input", { bubbles: true }));
    }
    twin.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

/** @param {HTMLElement} element */
const scrollers = (element) => /** @type {HTMLElement[]} */ ([...element.querySelectorAll("[data-scroll]")]);

/**
 * Makes a box hold its text back until it is left, Enter is pressed, or the page needs it.
 * @param {HTMLInputElement} box @param {() => void} commit
 */
export function holdText(box, commit) {
  const release = () => {
    box.removeAttribute("data-held");
    box.removeAttribute("data-typing");
    commit();
  };
  box.addEventListener("input", () => box.toggleAttribute("data-held", true));
  box.addEventListener("commit", release);
  box.onblur = release;
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !box.hasAttribute("data-held")) return;
    event.preventDefault(); // it would submit a dialog
    release();
  });
}

export const hasHeldText = () => document.querySelector("main [data-held]") !== null;

export function commitHeldText() {
  for (const box of document.querySelectorAll("[data-held]")) box.dispatchEvent(new Event("commit"));
}

// A box is marked from the first key until it is left, so that a redraw can tell whose text is newer.
addEventListener("input", (event) => isTextBox(event.target) && event.target.toggleAttribute("data-typing", true), true);
addEventListener("focusout", (event) => isTextBox(event.target) && event.target.removeAttribute("data-typing"), true);

/** @param {unknown} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
export function isTextBox(element) {
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && element.selectionStart !== null);
}

/** Returns a function that does some work once before the next frame, however often it is called. @param {() => void} work */
export function oncePerFrame(work) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      work();
    });
  };
}

let lastID = 0;

export const newID = () => `id-${++lastID}`;
