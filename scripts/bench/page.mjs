// Measures the built site in Chromium. docs/speed.md holds the figures and the method.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { CHROMIUM, DIST, FIRST_VISIT_LIMIT, firstVisit, serve } from "../site.mjs";
import { targetsOfSite } from "../targets.mjs";
import { SIZES, openForEditing } from "./edits.mjs";
import { median, percentile, report } from "./measure.mjs";

/** More than the undo history holds, so that memory is measured with a full one. */
const EDITS = 240;

/**
 * The module's memory, and the JavaScript and DOM heaps.
 * @param {import("@playwright/test").Page} page
 * @returns {Promise<number>} megabytes
 */
async function memory(page) {
  const session = await page.context().newCDPSession(page);
  const { usedSize, embedderHeapUsedSize } = await session.send("Runtime.getHeapUsage");
  const wasm = await page.evaluate(async () => {
    const folder = document.querySelector("[data-release]")?.getAttribute("data-release");
    return (await import(new URL(`${folder}page.js`, location.href).href)).initSync().memory.buffer.byteLength;
  });
  return (usedSize + embedderHeapUsedSize + wasm) / 1e6;
}

const [site, browser] = [await serve(), await chromium.launch({ executablePath: CHROMIUM })];

const { urls, bytes } = await firstVisit(browser, site.url);
const size = `${(bytes / 1000).toFixed(0)} KB in ${urls.length} requests`;
report("first visit, with brotli", size, `at most ${FIRST_VISIT_LIMIT / 1000} KB`, bytes <= FIRST_VISIT_LIMIT);
const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const sizes = files.map((file) => brotliCompressSync(readFileSync(join(file.parentPath, file.name))).length);
console.log(`        the whole site, kept for offline use: ${(sizes.reduce((a, b) => a + b) / 1000).toFixed(0)} KB`);

for (const size of SIZES) {
  const { groups, limit } = size;
  for (const target of targetsOfSite(DIST)) {
    const { page, edit } = await openForEditing(browser, site.url, target, size);
    const times = await edit(EDITS);
    const figure = `median ${median(times).toFixed(1)} ms, 95th percentile ${percentile(times, 0.95).toFixed(1)} ms`;
    report(`edit, ${target}, ${groups} groups`, figure, `at most ${limit} ms`, median(times) <= limit);
    const used = await memory(page);
    if (groups === 100) report("  memory", `${used.toFixed(0)} MB`, "under 150 MB", used < 150);
    await page.close();
  }
}
await browser.close();
site.close();
