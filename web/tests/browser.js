// What the tests and the benchmark share: the browser, and the two hosts.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const target = path.join(import.meta.dirname, "../../target");

export const PROGRAM = process.env.SOKOTOOL ?? path.join(target, "release/sokotool");
export const SINGLE_FILE = pathToFileURL(process.env.SOKOTOOL_PAGE ?? path.join(target, "sokotool.html")).href;

const onPath = (process.env.PATH ?? "")
  .split(path.delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)));
export const LAUNCH_OPTIONS = { executablePath: process.env.CHROMIUM ?? onPath.find((file) => existsSync(file)) };

export const SIZES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
};

/**
 * Runs `sokotool web` in `folder`, which is also its home.
 * @param {string} folder
 * @param {string[]} paths
 */
export async function serve(folder, paths) {
  const env = { ...process.env, HOME: folder, XDG_DATA_HOME: path.join(folder, "data") };
  const server = spawn(PROGRAM, ["web", "--no-open", "--port", "0", ...paths], {
    cwd: folder,
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(server, "exit");
  const printed = once(createInterface(server.stdout), "line");
  const [address] = await Promise.race([
    printed,
    exited.then(() => Promise.reject(new Error("The server has ended."))),
  ]);
  return { address, stop: () => server.kill("SIGKILL") && exited };
}
