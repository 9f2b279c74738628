// Findings, as the editor, the check and the text view all show them.

import { element, fill, icon, withCode } from "./dom.js";
import { capitalised, counted } from "./wording.js";

/** @import { Child } from "./dom.js" */
/** @import { Finding } from "./protocol.js" */

/** @param {{ isError: boolean }} finding */
export function severity({ isError }) {
  return isError ? "error" : "warning";
}

/**
 * @param {Finding} finding
 * @param {string} where
 * @param {Child[]} buttons
 */
export function findingItem(finding, where, ...buttons) {
  const { message, label, help, rule, points } = finding;
  const detail = points.length > 0 && label !== "here" && capitalised(label);
  return element(
    "li",
    `is-${severity(finding)}`,
    icon(severity(finding)),
    element("strong", "", ...withCode(capitalised(message))),
    detail && element("p", "help", ...withCode(detail)),
    help && element("p", "help", ...withCode(capitalised(help))),
    element("p", "where", where && `${where} · `, `${severity(finding)} `, element("code", "", rule)),
    buttons.some(Boolean) && element("div", "row", ...buttons),
  );
}

/**
 * `2 errors, 1 warning`, or `No findings`.
 * @param {{ isError: boolean }[]} findings
 */
export function tally(findings) {
  const errors = findings.filter(({ isError }) => isError).length;
  const warnings = findings.length - errors;
  const parts = [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")];
  return parts.filter(Boolean).join(", ") || "No findings";
}

/**
 * @param {HTMLElement} heading
 * @param {{ isError: boolean }[]} findings
 */
export function showTally(heading, findings) {
  const worst = findings.find(({ isError }) => isError) ?? findings[0];
  heading.className = `is-${worst ? severity(worst) : "good"}`;
  fill(heading, icon(worst ? severity(worst) : "check"), tally(findings));
}
