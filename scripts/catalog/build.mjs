// Reshapes a folder of source tables into public/catalog/. docs/catalogues.md describes the tables.
// Usage: node scripts/catalog/build.mjs SOURCE_DIR [OUT_DIR]
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { aws, eks } from "./aws.mjs";
import { azure } from "./azure.mjs";
import { cce } from "./cce.mjs";
import { choices } from "./choices.mjs";
import { gcp } from "./gcp.mjs";
import { whereabouts } from "./whereabouts.mjs";
import { yandex, yandexManaged } from "./yandex.mjs";

const [source, out = "public/catalog"] = process.argv.slice(2);
if (!source) {
  console.error("usage: node scripts/catalog/build.mjs SOURCE_DIR [OUT_DIR]");
  process.exit(2);
}

/**
 * One row to a line, so that a refresh reads well as a diff.
 * @param {object} file
 * @returns {string}
 */
function print(file) {
  const parts = Object.entries(file)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      if (typeof value !== "object") return `"${key}":${JSON.stringify(value)}`;
      if (Array.isArray(value)) return `"${key}":[\n${value.map((row) => JSON.stringify(row)).join(",\n")}\n]`;
      const rows = Object.entries(value).filter(([, row]) => row !== undefined);
      return `"${key}":{\n${rows.map(([name, row]) => `"${name}":${JSON.stringify(row)}`).join(",\n")}\n}`;
    });
  return `{\n${parts.join(",\n")}\n}\n`;
}

for (const [cloud, build] of Object.entries({ aws, azure, cce, eks, gcp, yandex, "yandex-managed": yandexManaged })) {
  const { index, offers } = build(source);
  const regions = index.regions.map((region) => ({
    ...region,
    ...(region.zones.length === 0 && { more_zones: true }),
    whereabouts: whereabouts(region),
    has_offers: region.id in offers,
  }));
  const empty = { closed_zones: {}, machines: [], platforms: [], boot_disks: {} };
  const folder = join(out, cloud);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "index.json"), print({ ...empty, ...index, regions, choices: choices[cloud] }));
  if (index.offers_folder) continue;
  for (const [region, file] of Object.entries(offers)) writeFileSync(join(folder, `${region}.json`), print(file));
}
