// Input at and past each limit, in the shape that costs the reader most.
import { deflateRawSync } from "node:zlib";

import { configuration, withGroups } from "./designs.mjs";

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

/** @type {(item: string, count: number) => string} */
const listOf = (item, count) => `${configuration(25)}\nlocals {\n  a = 1\n  list = [${`${item},`.repeat(count)}]\n}\n`;

/** @type {(target: string, count: number, change: object) => string} */
function alike(target, count, change) {
  const design = withGroups(target, count, 2 * count);
  return JSON.stringify({ ...design, groups: design.groups.map((group) => ({ ...group, ...change })) });
}

const EXPORT = "export design.json --allow-errors --out out";
const zones = (/** @type {number} */ count) => Array.from({ length: count }, (_, n) => `us-east-2z${n}`);

/**
 * What takes the most memory on either side of a limit: its name, the command, a file, its text and the exit status.
 * @type {[string, string, string, () => string, number][]}
 */
export const COSTLY = [
  ["a list of 3.8 MB", "import .", "main.tf", () => listOf("1", 1_900_000), 2],
  ["a list of 399,000 numbers", "import .", "main.tf", () => listOf("1", 399_000), 0],
  ["a list of 99,000 references", "import .", "main.tf", () => listOf("local.a", 99_000), 0],
  ["a list of 99,000 objects", "import .", "main.tf", () => listOf("{a=1}", 99_000), 0],
  ["aws, 990 master groups", EXPORT, "design.json", () => alike("aws", 990, { role: "master", nodes: 50 }), 2],
  ["aws, 100 master groups", EXPORT, "design.json", () => alike("aws", 100, { role: "master", nodes: 50 }), 2],
  ["eks, 990 groups of 32 zones", EXPORT, "design.json", () => alike("eks", 990, { zones: zones(32) }), 2],
  ["eks, 990 groups of 5 zones", EXPORT, "design.json", () => alike("eks", 990, { zones: zones(5) }), 2],
];
