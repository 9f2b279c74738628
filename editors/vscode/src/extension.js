// Starts `sokotool server` for the files that may hold levels.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const OWN_FILES = ["**/*.{slc,sok.json,sok.toml}", "**/sokotool.toml"];

/** @type {LanguageClient | undefined} */
let client;
/** Restarts take turns, so that no server is left behind. */
let restarted = Promise.resolve();

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  const output = vscode.window.createOutputChannel("sokotool", { log: true });
  const restart = () => (restarted = restarted.then(deactivate).then(() => start(output)));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("sokotool.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("sokotool") && restart()),
  );
  return restart();
}

/** @returns {Promise<void>} */
export async function deactivate() {
  const stopping = client;
  client = undefined;
  // Stopping fails if the server has ended already.
  await stopping?.dispose().catch(() => {});
}

/**
 * @param {vscode.LogOutputChannel} outputChannel
 * @returns {Promise<void>}
 */
async function start(outputChannel) {
  const settings = vscode.workspace.getConfiguration("sokotool");
  const command = settings.get("path", "") || "sokotool";
  const patterns = [...OWN_FILES, ...settings.get("files", /** @type {string[]} */ ([]))];
  const documentSelector = [
    { language: "sokoban", scheme: "file" },
    { language: "sokoban", scheme: "untitled" },
    ...patterns.map((pattern) => ({ pattern, scheme: "file" })),
  ];
  client = new LanguageClient("sokotool", { command, args: ["server"] }, { documentSelector, outputChannel });
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage("sokotool could not be started. Install it, or set sokotool.path.");
  }
}
