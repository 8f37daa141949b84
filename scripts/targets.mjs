// The registry's targets, in its order, as the design's JSON Schema lists them.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** @type {(schema: string) => string[]} */
const targetsIn = (schema) => JSON.parse(schema).properties.target.enum;

/** @type {(binary: string) => string[]} */
export const targetsOfCli = (binary) => targetsIn(execFileSync(binary, ["schema"], { encoding: "utf8" }));

/** @type {(folder: string) => string[]} */
export const targetsOfSite = (folder) => targetsIn(readFileSync(join(folder, "schema.json"), "utf8"));

/**
 * @param {string} target
 * @returns {URL} the folder of its templates
 */
export function templatesOf(target) {
  return new URL(`../src/targets/${target.replaceAll("-", "_")}/templates/`, import.meta.url);
}
