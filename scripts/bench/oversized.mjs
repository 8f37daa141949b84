// Input past each limit, in the shape that costs the reader most.
import { deflateRawSync } from "node:zlib";

import { withGroups } from "./designs.mjs";

const MAX_BYTES = 2 << 20;

/** @type {(json: string | Buffer) => string} */
const link = (json) => `https://example.com/#v1=${deflateRawSync(json).toString("base64url")}`;
/** @type {(piece: string) => string} */
const filled = (piece) => piece.repeat(Math.floor((MAX_BYTES - 16) / piece.length));
/** @type {(count: number, line: (n: number) => string) => string} */
const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");

/** @type {(change: (n: number) => object) => string} */
function changed(change) {
  const design = withGroups("gke", 1_000, 2_000);
  return JSON.stringify({ ...design, groups: design.groups.map((group, n) => ({ ...group, ...change(n) })) });
}

/**
 * What is too large, a part of the refusal, and the text.
 * @type {[string, string, () => string][]}
 */
export const OVERSIZED = [
  ["a file of 300 MB", "larger than", () => "#".repeat(300e6)],
  ["a link that inflates to 1 GB", "unpacks to more", () => link(Buffer.alloc(1e9, " "))],
  ["nesting in a file", "line 1", () => filled("[")],
  ["nesting in a link", "nested", () => link(filled("["))],
  ["values in a file", "200000 values", () => `[${filled("0,")}]`],
  ["values in a link", "200000 values", () => link(`[${filled('{"":{"":{"":0}}},')}0]`)],
  ["aliases that double", "aliases", () => `a: &a0 x\n${lines(30, (n) => `a${n}: &a${n + 1} [*a${n}, *a${n}]`)}`],
  ["aliases of a long text", "aliases", () => `a: &a ${"x".repeat(1e6)}\nb: [${"*a,".repeat(1e5)}]`],
  [
    "aliases of anchors within anchors",
    "aliases",
    () =>
      `- ${lines(30, (n) => `  &a${n} [`)}  ${"x,".repeat(199_000)}${"]".repeat(30)}\n${lines(30, (n) => `- *a${n}`)}`,
  ],
  ["groups", "1000 entries", () => JSON.stringify(withGroups("gke", 8_000, 8_000))],
  ["zones in a group", "32 entries", () => changed((n) => ({ zones: Array(n === 999 ? 33 : 32).fill("a") }))],
  ["a count", "whole number", () => changed((n) => ({ nodes: n === 999 ? 1_000_001 : 1 }))],
];
