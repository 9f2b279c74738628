// Finding and building elements. Text always goes in as text, never as markup.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id} of the right kind.`);
  return /** @type {T} */ (found);
}

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  const built = document.createElement(tag);
  if (className) built.className = className;
  fill(built, ...children);
  return built;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {string} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.classList.add("icon");
  picture.ariaHidden = "true";
  picture.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#i-${name}`);
  return picture;
}

/**
 * @param {string} text
 * @param {() => unknown} action
 */
export function button(text, action) {
  const built = element("button", "", text);
  built.addEventListener("click", action);
  return built;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  const built = button("", action);
  built.append(icon(name));
  built.ariaLabel = label;
  built.title = label;
  return built;
}

/**
 * @param {string} id
 * @param {(event: MouseEvent) => unknown} action
 */
export function onClick(id, action) {
  const found = byId(id, HTMLButtonElement);
  found.addEventListener("click", action);
  return found;
}

/** Gives the elements of the page the icons that they name, and a tooltip where they have only a label. */
export function addIcons() {
  for (const target of document.querySelectorAll("[data-icon]")) {
    target.prepend(icon(target.getAttribute("data-icon") ?? ""));
    if (target.ariaLabel) target.setAttribute("title", target.ariaLabel);
  }
}

/**
 * A message of the core, in which backticks mark code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
}

/**
 * Whether keys that go to `target` are its own.
 * @param {EventTarget | null} target
 */
export function takesKeys(target) {
  return target instanceof Element && !!target.closest("input:not([type=checkbox]), textarea, select, dialog");
}
