// The items of the tools' reports, which look like findings.

import { element, icon, withCode } from "../dom.js";
import { capitalised } from "../wording.js";

/** @import { Child } from "../dom.js" */

const ICONS = { good: "check", plain: "minus", warning: "warning", error: "error" };

/**
 * @param {keyof typeof ICONS} tone
 * @param {string} heading
 * @param {Child[]} children
 */
export function item(tone, heading, ...children) {
  return element("li", `is-${tone}`, icon(ICONS[tone]), element("strong", "", heading), ...children);
}

/** @param {string} message Of the core. */
export function remark(message) {
  return element("p", "help", ...withCode(capitalised(message)));
}

/** @param {(string | false)[]} parts */
export function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}
