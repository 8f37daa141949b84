// Reading the source tables, and the facts that several clouds share.
import { readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @typedef {{id: string, place: string, zones: string[]}} Region
 * @typedef {{index: {regions: Region[]} & Record<string, unknown>, offers: Record<string, object>}} Catalogue
 */

export const AS_OF = "2026-12-25";

export const RKE2_VERSIONS = [
  { minor: 37, pinned: "v1.37.1+rke2r1", supported_until: "2027-10-28" },
  { minor: 36, pinned: "v1.36.3+rke2r1", supported_until: "2027-06-28" },
  { minor: 35, pinned: "v1.35.7+rke2r1", supported_until: "2027-02-28" },
  { minor: 34, supported_until: "2026-10-27" },
  { minor: 33, supported_until: "2026-06-28" },
];
export const RKE2_SOURCE =
  "Versions: tags of rancher/rke2 and endoflife.date, August 2026; the 1.37 tag is second-hand";

/**
 * The tables have a header row and no quoted fields.
 * @param {string} folder
 * @param {string} name
 * @returns {Record<string, string>[]}
 */
export function table(folder, name) {
  const [header, ...rows] = readFileSync(join(folder, name), "utf8").trim().split(/\r?\n/);
  const keys = header.split(",");
  return rows.map((row) => Object.fromEntries(row.split(",").map((cell, column) => [keys[column], cell])));
}

/**
 * An empty cell is unknown, never zero.
 * @param {string | undefined} cell
 * @returns {number | undefined}
 */
export const known = (cell) => (cell ? Number(cell) : undefined);

/**
 * Leaves out a zero, which the reader takes as the default.
 * @param {string | undefined} cell
 * @returns {number | undefined}
 */
export const nonZero = (cell) => Number(cell) || undefined;

/**
 * @param {string} cell
 * @returns {string[]}
 */
export const words = (cell) => cell.split(" ").filter(Boolean);

/**
 * Bit i is set where item i passes.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} passes
 * @returns {number}
 */
export const bits = (items, passes) => items.reduce((mask, item, i) => mask | (passes(item) ? 1 << i : 0), 0);

/**
 * Byte order, which the reader's binary search expects.
 * @param {{name: string}} a
 * @param {{name: string}} b
 * @returns {number}
 */
export const byName = (a, b) => (a.name < b.name ? -1 : 1);
