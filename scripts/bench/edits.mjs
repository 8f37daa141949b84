// Times edits in a built site.
import { fragmentOf } from "../site.mjs";
import { withGroups } from "./designs.mjs";

/** The designs that are edited, and what an edit may take in each: in milliseconds, and as a share of 0.2's time. */
export const SIZES = [
  { groups: 5, nodes: 15, limit: 8, share: 0.75 },
  { groups: 100, nodes: 5000, limit: 32, share: 0.6 },
];
export const VISITOR = /** @type {const} */ ({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });

/**
 * Runs in the page. Times edits from the input event until the new page is laid out, and checks what it then shows.
 * @param {HTMLInputElement} input
 * @param {number} edits an even number leaves the design as it was
 * @returns {Promise<number[]>}
 */
async function timeEdits(input, edits) {
  const shown = () =>
    [".canvas .selected", ".summary", ".code pre"].map((part) => document.querySelector(part)?.textContent);
  const [nodes, times] = [Number(input.value), /** @type {number[]} */ ([])];
  for (let edit = 0; edit < edits; edit++) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const before = shown();
    const start = performance.now();
    input.value = String(nodes + 1 - (edit % 2));
    input.dispatchEvent(new Event("input", { bubbles: true }));
    // Views are redrawn in microtasks, which all run before the next task.
    await Reflect.get(window, "scheduler").yield();
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
    if (shown().some((text, at) => text === before[at])) throw new Error("An edit was not drawn in time.");
    input.dispatchEvent(new Event("blur"));
  }
  return times;
}

/**
 * Opens a generated design with one of its worker groups selected. `edit` changes its nodes, and gives each time.
 * @param {import("@playwright/test").Browser} browser
 * @param {string} site
 * @param {string} target
 * @param {{groups: number, nodes: number}} size
 * @returns {Promise<{page: import("@playwright/test").Page, edit: (edits: number) => Promise<number[]>}>}
 */
export async function openForEditing(browser, site, target, { groups, nodes }) {
  const page = await browser.newPage(VISITOR);
  const design = withGroups(target, groups, nodes);
  await page.goto(site + fragmentOf(design));
  await page.locator(`.canvas [aria-label="${design.groups[2].name}"] .about`).click();
  const input = page.locator(".inspector input[aria-label=Nodes]");
  return { page, edit: (edits) => input.evaluate(timeEdits, edits) };
}
