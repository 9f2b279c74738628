import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (path) => readFileSync(new URL(path, import.meta.url));
await oniguruma.loadWASM(read("../node_modules/vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(read("../sokoban.tmLanguage.json")),
});
const grammar = await registry.loadGrammar("source.sokoban");

/** Each coloured part of the line, with the last word of its scope. */
function colours(line) {
  const { tokens, ruleStack } = grammar.tokenizeLine(line, textmate.INITIAL);
  assert.equal(ruleStack.depth, 1, "the next line starts afresh");
  return tokens
    .filter(({ scopes }) => !/^(source|meta)\./.test(scopes.at(-1)))
    .map(
      ({ startIndex, endIndex, scopes }) => `${line.slice(startIndex, endIndex)} ${scopes.at(-1).split(".").at(-2)}`,
    );
}

test("each kind of cell has a colour", () => {
  assert.deepEqual(colours(" ##@ $.*#"), ["## wall", "@ player", "$ box", ". goal", "* box-on-goal", "# wall"]);
});

test("a row with a typo is still a row", () => {
  assert.deepEqual(colours("#@x$#"), ["# wall", "@ player", "$ box", "# wall"]);
});

test("pushes stand out from walks", () => {
  assert.deepEqual(colours("ulRRd"), ["RR push"]);
});

test("titles, keys and comments hold no cells", () => {
  assert.deepEqual(colours("Level #3. The end"), []);
  assert.deepEqual(colours("Email: a@b.example"), ["Email property-name"]);
  assert.deepEqual(colours("; #@$.#"), ["; #@$.# line"]);
});
