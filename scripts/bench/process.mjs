// The time and memory that a command takes, its start included.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

import { median } from "./measure.mjs";

export const ZONEWRIGHT = resolve(process.env.ZONEWRIGHT ?? "target/release/zonewright");
const GNU_TIME = process.platform === "darwin" ? "gtime" : "time";

/**
 * @typedef {object} Command
 * @property {string[]} words the program and its arguments
 * @property {string} cwd
 * @property {number} [status] the exit status that it must have, if not 0
 * @property {() => void} [prepare] runs before each run, and is not timed
 */

/**
 * @param {Command} command
 * @returns {{ms: number, stderr: string}}
 */
export function run({ words, cwd, status = 0, prepare }) {
  prepare?.();
  const start = performance.now();
  const ended = spawnSync(words[0], words.slice(1), { cwd, stdio: ["ignore", "ignore", "pipe"], maxBuffer: 1 << 28 });
  const ms = performance.now() - start;
  if (ended.status !== status) throw new Error(`${words.join(" ")} failed: ${ended.error ?? ended.stderr}`);
  return { ms, stderr: String(ended.stderr) };
}

/**
 * The median time of each command. They take turns, so that a busy spell slows them alike.
 * @param {Command[]} commands
 * @param {number} runs
 * @returns {number[]} milliseconds
 */
export function times(commands, runs) {
  const rounds = Array.from({ length: runs }, () => commands.map((command) => run(command).ms));
  return commands.map((_, index) => median(rounds.map((round) => round[index])));
}

/**
 * @param {Command} command
 * @returns {number} the peak resident memory, in MB
 */
export function memory(command) {
  const { stderr } = run({ ...command, words: [GNU_TIME, "--format", "\n%M", ...command.words] });
  return (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6;
}
