// Lists code that neither the CLI nor the page uses.
// Each build sees only its own callers, so shared modules allow dead code and this compares the two.
import { execFileSync } from "node:child_process";

/**
 * The place of each item that one build leaves unused.
 * @param {string[]} flags
 * @returns {string[]}
 */
function unused(flags) {
  const command = ["clippy", "--quiet", "--locked", "--lib", "--message-format=json", ...flags];
  const lines = execFileSync("cargo", [...command, "--", "--force-warn", "dead_code"], { maxBuffer: 1 << 28 });
  /** @type {{message?: {code?: {code: string}, spans: {is_primary: boolean, file_name: string, line_start: number}[]}}[]} */
  const reports = String(lines)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return reports
    .flatMap(({ message }) => (message?.code?.code === "dead_code" ? message.spans : []))
    .filter((span) => span.is_primary)
    .map((span) => `${span.file_name}:${span.line_start}`);
}

const inPage = new Set(unused(["--target", "wasm32-unknown-unknown", "--features", "page"]));
const dead = unused([]).filter((place) => inPage.has(place));
for (const place of dead) console.error(`${place}: used by neither the CLI nor the page`);
process.exit(dead.length > 0 ? 1 : 0);
