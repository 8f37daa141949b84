import { readFileSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

import { expect, test } from "@playwright/test";

import { DIST, firstVisit, serve } from "../../scripts/site.mjs";
import { button, field, region, row } from "./support.mjs";

let site;
test.beforeAll(async () => (site = await serve()));
test.afterAll(() => site.close());

/** The files that index.html names, read without running the page. */
async function named(request) {
  const html = await (await request.get(site.url)).text();
  const links = [...html.matchAll(/<link [^>]*href="([^"]+)"/g)].map(([, href]) => new URL(href, site.url).href);
  return [site.url, ...links].sort();
}

// Whether and when a browser asks for the icon is its own affair.
const withoutIcon = (urls) => urls.filter((url) => !url.endsWith(".svg")).sort();

test("index.html names all that is asked for until the first screen is drawn, and the scheduler comes later", async ({
  browser,
  request,
}) => {
  const { urls, later } = await firstVisit(browser, site.url);
  expect(withoutIcon(urls)).toEqual(withoutIcon(await named(request)));
  expect(urls.filter((url) => url.includes("scheduler"))).toEqual([]);
  expect(later).toContainEqual(expect.stringMatching(/\/scheduler\.js$/));
});

test("the page can be edited with those files alone, and fetches none twice or in vain", async ({ page, request }) => {
  const [files, requested] = [await named(request), []];
  // Any other request is left without an answer.
  await page.route("**", (route) => {
    if (!files.includes(route.request().url())) return;
    requested.push(route.request().url());
    return route.continue();
  });
  await page.addInitScript(() => {
    const original = fetch;
    window.fetched = [];
    window.fetch = (address, ...rest) => {
      if (!document.querySelector("input")) window.fetched.push(new URL(address, location.href).href);
      return original(address, ...rest);
    };
  });
  await page.goto(site.url, { waitUntil: "commit" });
  await field(page, "Cluster name").fill("edited");
  await expect(page).toHaveTitle(/^edited/);
  const code = await region(page, "Code").locator("pre").textContent();
  await button(row(page, "web"), "More nodes").click();
  await expect(region(page, "Code").locator("pre")).not.toHaveText(code);

  const preloaded = page.locator("link[as=fetch]").evaluateAll((links) => links.map(({ href }) => href).sort());
  expect((await page.evaluate(() => window.fetched)).sort()).toEqual(await preloaded);
  expect(withoutIcon(requested)).toEqual(withoutIcon(files));
});

test("a first visit shows the example before the code is there, and a visit with a link does not", async ({ page }) => {
  await page.route("**/*.wasm", () => {});
  await page.goto(site.url, { waitUntil: "commit" });
  await expect(page.locator("#splash svg").getByText("web", { exact: true })).toBeVisible();
  await page.goto(`${site.url}?again#v1=x`, { waitUntil: "commit" });
  await page.waitForFunction(() => performance.getEntries().some(({ name }) => name.endsWith("rescue.js")));
  await expect(page.locator("#splash svg")).toBeHidden();
});

test("no built module holds a path of the machine that built it", () => {
  const modules = readdirSync(DIST, { recursive: true }).filter((name) => name.endsWith(".wasm"));
  expect(modules.length).toBeGreaterThan(1);
  const telling = [`${homedir()}/`, process.cwd(), "registry/src", ".rustup"];
  const tells = (name) => telling.some((path) => readFileSync(join(DIST, name)).includes(path));
  expect(modules.filter(tells)).toEqual([]);
});
