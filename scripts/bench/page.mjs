// Measures the built site in Chromium. docs/speed.md holds the figures and the method.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { CHROMIUM, DIST, FIRST_VISIT_LIMIT, firstVisit, fragmentOf, serve } from "../site.mjs";
import { TARGETS, withGroups } from "./designs.mjs";
import { median, percentile, report } from "./measure.mjs";

/** More than the undo history holds, so that memory is measured with a full one. */
const EDITS = 240;

/**
 * Runs in the page. Times edits from the input event until the new page is laid out, and checks what it then shows.
 * @param {number} edits
 * @returns {Promise<number[]>}
 */
async function timeEdits(edits) {
  const input = /** @type {HTMLInputElement} */ (document.querySelector(".inspector input[aria-label=Nodes]"));
  const parts = [".canvas .selected", ".summary", ".code pre"].map((part) => document.querySelector(part));
  const [nodes, times] = [Number(input.value), /** @type {number[]} */ ([])];
  for (let edit = 0; edit < edits; edit++) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const before = parts.map((part) => part?.textContent);
    const start = performance.now();
    input.value = String(nodes + 1 - (edit % 2));
    input.dispatchEvent(new Event("input", { bubbles: true }));
    // Views are redrawn in microtasks, which all run before the next task.
    await Reflect.get(window, "scheduler").yield();
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
    if (parts.some((part, at) => part?.textContent === before[at])) throw new Error("An edit was not drawn in time.");
    input.dispatchEvent(new Event("blur"));
  }
  return times;
}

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
report("first visit, with brotli", size, "at most 400 KB", bytes <= FIRST_VISIT_LIMIT);
report("the same, beside AKS Construction", size, "222 KB", bytes <= 222_000);
const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const sizes = files.map((file) => brotliCompressSync(readFileSync(join(file.parentPath, file.name))).length);
console.log(`        the whole site, kept for offline use: ${(sizes.reduce((a, b) => a + b) / 1000).toFixed(0)} KB`);

for (const [groups, nodes, limit] of [
  [5, 15, 8],
  [100, 5000, 32],
]) {
  for (const target of TARGETS) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
    await page.goto(site.url + fragmentOf(withGroups(target, groups, nodes)));
    await page.locator("[data-row='2'] .about").click();
    await page.locator(".inspector input[aria-label=Nodes]").waitFor();
    const times = await page.evaluate(timeEdits, EDITS);
    const figure = `median ${median(times).toFixed(1)} ms, 95th percentile ${percentile(times, 0.95).toFixed(1)} ms`;
    report(`edit, ${target}, ${groups} groups`, figure, `at most ${limit} ms`, median(times) <= limit);
    const used = await memory(page);
    if (groups === 100) report("  memory", `${used.toFixed(0)} MB`, "under 150 MB", used < 150);
    await page.close();
  }
}
await browser.close();
site.close();
