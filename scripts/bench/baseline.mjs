// Compares a built site with an earlier one. They take turns, so that a busy spell slows them alike.
// Usage: node scripts/bench/baseline.mjs BASELINE [SITE]
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { CHROMIUM, DIST, serve } from "../site.mjs";
import { targetsOfSite } from "../targets.mjs";
import { SIZES, VISITOR, openForEditing } from "./edits.mjs";
import { median, report } from "./measure.mjs";

/** @typedef {{mbits: number, latency: number, share: number, visits: number}} Network */

/** @type {Network} */
const FAST = { mbits: 10, latency: 40, share: 0.75, visits: 15 };
/** @type {Network} */
const SLOW = { mbits: 1.6, latency: 150, share: 1, visits: 5 };
const EXAMPLE = "#splash figure:not([hidden])";
const FIRST_FIELD = 'input[aria-label="Cluster name"]:enabled';
const EDIT_TURNS = 6;
const EDITS_IN_A_TURN = 10;

/** @param {string} folder */
function serveCompressed(folder) {
  /** @type {Map<string, Promise<Buffer>>} */
  const compressed = new Map();
  /** @param {string} file */
  function read(file) {
    const body = compressed.get(file) ?? readFile(join(folder, file)).then((bytes) => brotliCompressSync(bytes));
    compressed.set(file, body);
    return body;
  }
  return serve(read, { "content-encoding": "br" });
}

/**
 * Runs in the page. Notes when the field is there, has been painted, and the page is free to take input.
 * @param {string} field
 */
function watchFor(field) {
  const editable = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(field)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true, attributeFilter: ["hidden"] });
    setTimeout(resolve, 60_000);
  });
  Reflect.set(window, "editable", editable);
}

/**
 * @param {string} site
 * @param {Network} network
 * @param {string} awaited a selector
 * @returns {Promise<number[]>} the milliseconds that one visit with an empty cache takes to show that
 */
async function timeVisit(site, { mbits, latency }, awaited) {
  const page = await browser.newPage(VISITOR);
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  const bytes = (mbits * 1e6) / 8;
  const conditions = { offline: false, latency, downloadThroughput: bytes, uploadThroughput: bytes };
  await session.send("Network.emulateNetworkConditions", conditions);
  await page.addInitScript(watchFor, awaited);
  await page.goto(site, { waitUntil: "commit" });
  const ms = await page.evaluate(() => Reflect.get(window, "editable"));
  if (!ms) throw new Error(`${awaited} did not appear.`);
  await page.close();
  return [ms];
}

/**
 * Prints the ratio of two medians. The first turn is not counted, since it compresses files and compiles code.
 * @param {string} measure
 * @param {(() => Promise<number[]>)[]} samplers the site's, then the baseline's
 * @param {number} turns
 * @param {number} limit
 */
async function compare(measure, samplers, turns, limit) {
  const samples = samplers.map(() => /** @type {number[]} */ ([]));
  for (const sample of samplers) await sample();
  for (let turn = 0; turn < turns; turn++) {
    for (const side of turn % 2 ? [1, 0] : [0, 1]) samples[side].push(...(await samplers[side]()));
  }
  const [ours, theirs] = samples.map(median);
  const figure = `${ours.toFixed(1)} ms against ${theirs.toFixed(1)} ms, ${(ours / theirs).toFixed(2)} times`;
  report(measure, figure, `at most ${limit} times`, ours / theirs <= limit);
}

const [baseline, current = DIST] = process.argv.slice(2);
if (!baseline) throw new Error("Name the folder of the built site to compare with, as BASELINE.");
const [targets, earlierTargets] = [current, baseline].map(targetsOfSite);
const sites = await Promise.all([current, baseline].map(serveCompressed));
const browser = await chromium.launch({ executablePath: CHROMIUM });

for (const network of [FAST, SLOW]) {
  const visitors = sites.map((site) => timeVisit.bind(null, site.url, network, FIRST_FIELD));
  await compare(
    `editable at ${network.mbits} Mbit/s and ${network.latency} ms`,
    visitors,
    network.visits,
    network.share,
  );
}
const shown = [];
for (let visit = 0; visit < SLOW.visits; visit++) shown.push(...(await timeVisit(sites[0].url, SLOW, EXAMPLE)));
report("  the example is readable", `${median(shown).toFixed(0)} ms`, "within 1 s", median(shown) <= 1000);

for (const size of SIZES) {
  for (const target of targets) {
    const measure = `edit, ${target}, ${size.groups} groups`;
    if (!earlierTargets.includes(target)) {
      console.log(`        ${measure}: the baseline lacks this target`);
      continue;
    }
    const opened = await Promise.all(sites.map((site) => openForEditing(browser, site.url, target, size)));
    const editors = opened.map(({ edit }) => edit.bind(null, EDITS_IN_A_TURN));
    await compare(measure, editors, EDIT_TURNS, size.share);
    for (const { page } of opened) await page.close();
  }
}
await browser.close();
for (const site of sites) site.close();
