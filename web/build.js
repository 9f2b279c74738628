// Builds the page as one HTML file, with the core as WebAssembly: `node build.js [OUTPUT]`.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const here = import.meta.dirname;
const target = path.resolve(process.env.CARGO_TARGET_DIR ?? path.join(here, "../target"));
const output = path.resolve(process.argv[2] ?? path.join(here, "../target/sokotool.html"));

function buildCore() {
  const triple = "wasm32-unknown-unknown";
  const folder = path.join(target, "wasm");
  const options = ["--locked", "--release", "--target", triple, "--target-dir", folder];
  execFileSync("cargo", ["build", ...options], { cwd: path.join(here, "wasm"), stdio: "inherit" });
  return readFileSync(path.join(folder, triple, "release/sokotool_wasm.wasm"));
}

/** @param {string} entry A script or a style sheet in `src`. */
async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [path.join(here, "src", entry)],
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

/** @param {string} text */
function allowed(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const page = readFileSync(path.join(here, "src/index.html"), "utf8");
const links = /(?:\s*<link rel="stylesheet" href="([^"]+)" \/>)/g;
const styles = (await Promise.all([...page.matchAll(links)].map(([, name]) => bundle(name ?? "")))).join("");
const script = await bundle("hosts/standalone.js");
const policy = [
  "default-src 'none'",
  `script-src ${allowed(script)} 'wasm-unsafe-eval'`,
  `style-src ${allowed(styles)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
];
const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" /><style>${styles}</style></head>`;
const scripts = [
  `<script id="embedded-pack" type="text/plain"></script>`,
  `<script id="worker" type="text/plain">${await bundle("hosts/worker.js")}</script>`,
  `<script id="core" type="text/plain">${gzipSync(buildCore(), { level: 9 }).toString("base64")}</script>`,
  `<script type="module">${script}</script>`,
];
const single = page
  .replaceAll(links, "")
  .replace("</head>", () => head)
  .replace('<script type="module" src="hosts/served.js"></script>', () => scripts.join("\n"));

mkdirSync(path.dirname(output), { recursive: true });
writeFileSync(output, single);
console.log(`${output}: ${(Buffer.byteLength(single) / 1e6).toFixed(2)} MB`);
