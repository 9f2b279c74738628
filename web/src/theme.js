// Light or dark: as the system says, until the user chooses.

import { onClick } from "./dom.js";
import { remember, remembered } from "./preferences.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Dispatches `change`. */
export const themeEvents = new EventTarget();

export function isDark() {
  return document.documentElement.dataset.theme === "dark";
}

export function setUpTheme() {
  const toggle = onClick("theme", () => {
    const theme = isDark() ? "light" : "dark";
    remember("theme", theme);
    apply(theme);
  });
  /** @param {string | null} chosen */
  const apply = (chosen) => {
    document.documentElement.dataset.theme = chosen ?? (systemIsDark.matches ? "dark" : "light");
    toggle.textContent = isDark() ? "Light theme" : "Dark theme";
    themeEvents.dispatchEvent(new Event("change"));
  };
  systemIsDark.addEventListener("change", () => apply(remembered("theme")));
  apply(remembered("theme"));
}
