// Telling the user something, and asking.

import { button, byId, fill, withCode } from "./dom.js";

let toastTimer = 0;

/**
 * Says `text` to a screen reader.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text.replaceAll("`", "");
}

/**
 * Shows `text` for as long as it takes to read, and announces it.
 * @param {string | null} text
 */
export function toast(text) {
  if (!text) return;
  const target = byId("toast");
  fill(target, ...withCode(text));
  target.hidden = false;
  announce(text);
  window.clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (target.hidden = true), 2500 + 60 * text.length);
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string[]} answers The last one is the default.
 * @returns {Promise<string>} The answer, which is empty if the dialog was dismissed.
 */
export function choose(title, text, answers) {
  const dialog = byId("question", HTMLDialogElement);
  const buttons = answers.map((answer) => button(answer, () => dialog.close(answer)));
  buttons.at(-1)?.classList.add("primary");
  buttons.at(-1)?.setAttribute("autofocus", "");
  byId("question-title").textContent = title;
  fill(byId("question-text"), ...withCode(text));
  fill(byId("question-answers"), ...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * Like {@link choose}, with a field that starts as `value`.
 * @param {string} title
 * @param {string} text
 * @param {string} value
 * @param {string[]} answers
 * @returns {Promise<string | null>} What the field holds, if the last answer was given.
 */
export async function prompt(title, text, value, answers) {
  const field = byId("question-input", HTMLTextAreaElement);
  field.hidden = false;
  field.value = value;
  const chosen = choose(title, text, answers);
  field.select();
  field.focus();
  const answer = await chosen;
  field.hidden = true;
  return answer === answers.at(-1) ? field.value : null;
}
