import { defineConfig } from "@playwright/test";
import { LAUNCH_OPTIONS, SIZES } from "./tests/browser.js";

const projects = ["server", "file"].flatMap((host) =>
  Object.entries(SIZES).map(([size, options]) => ({ name: `${host}-${size}`, use: { host, ...options } })),
);

export default defineConfig({
  testDir: "tests",
  projects,
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "line",
  use: { launchOptions: LAUNCH_OPTIONS, permissions: ["clipboard-read", "clipboard-write"] },
});
