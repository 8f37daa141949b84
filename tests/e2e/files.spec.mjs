import { expect } from "@playwright/test";
import { parse } from "yaml";

import { withGroups } from "../../scripts/bench/designs.mjs";
import { FIRST_VISIT_LIMIT, firstVisit, fragmentOf } from "../../scripts/site.mjs";
import { TARGETS } from "./registry.mjs";
import {
  button,
  design,
  dialog,
  download,
  field,
  fill,
  notice,
  openFile,
  placed,
  region,
  select,
  shareLink,
  test,
} from "./support.mjs";

const FILE = `zonewright: 1
name: from-file
target: gke
region: us-central1
kubernetes: 1.30
control_plane: {zones: [us-central1-a]}
groups:
  - {name: web, role: worker, zones: [us-central1-a], nodes: 40, machine: e2-standard-4}
`;

test("a first visit is small and stays on its origin", async ({ browser, site }) => {
  const { urls, bytes, later } = await firstVisit(browser, site);
  const unused = new RegExp(`reader|dialogs|importer|[/_](${TARGETS.slice(1).join("|")})[/.]`);
  expect([...urls, ...later].filter((url) => !url.startsWith(site) || unused.test(url.slice(site.length)))).toEqual([]);
  expect(urls.filter((url) => /\/(split|chunk)_/.test(url))).toEqual([]);
  expect(bytes).toBeLessThanOrEqual(FIRST_VISIT_LIMIT);
});

test("a file opens however it was saved, and the notice leads back", async ({ page }) => {
  const windows = `\ufeff${FILE.replaceAll("\n", "\r\n")}`;
  for (const contents of [
    FILE,
    windows,
    Buffer.from(windows, "utf16le"),
    JSON.stringify({ ...parse(FILE), kubernetes: "1.30" }),
  ]) {
    await openFile(page, "design.yaml", contents);
    await expect(field(page, "Cluster name")).toHaveValue("from-file");
    await expect(field(page, "Kubernetes version")).toHaveValue("1.30");
    await button(page, "Go back").click();
    await expect(field(page, "Cluster name")).toHaveValue("shop");
  }
});

test("a file can be dropped anywhere", async ({ page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new globalThis.DataTransfer();
    data.items.add(new File([text], "design.yaml"));
    return data;
  }, FILE);
  await region(page, "Code").dispatchEvent("drop", { dataTransfer });
  await expect(field(page, "Cluster name")).toHaveValue("from-file");
  await expect(region(page, "Canvas").locator(".nodes .bar")).toHaveCount(1);
});

test("a broken file names its cause and line, and changes nothing", async ({ page }) => {
  const before = await design(page);
  for (const [contents, cause] of [
    [FILE.replace("nodes: 40", "nodes: many"), /line 8: .*nodes.* whole number/],
    [FILE.replace("name: from-file", "name: a: b"), /line 2: .*not valid YAML/],
    [FILE.replace("zonewright: 1", "zonewright: 2"), /newer release/],
    ["", /empty/],
    ["#".repeat(3 << 20), /larger than/],
  ]) {
    await openFile(page, "broken.yaml", contents);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  expect(await design(page)).toEqual(before);
});

test("a broken link names its cause, and a good one leads back", async ({ page, site }) => {
  const link = await shareLink(page);
  await field(page, "Cluster name").fill("mine");
  for (const [broken, cause] of [
    [link.slice(0, -40), "cut short"],
    [`${site}#v2=abc`, "newer release"],
  ]) {
    await page.goto(broken);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(field(page, "Cluster name")).toHaveValue("mine");
  }
  await page.goto(link);
  await expect(page.getByRole("status")).toContainText("Opened the link");
  await button(page, "Go back").click();
  await expect(field(page, "Cluster name")).toHaveValue("mine");
});

test("a catalogue that does not load leaves the design as it was", async ({ page }) => {
  await page.route("**/us-central1.json", (route) => route.abort());
  await field(page, "Region").selectOption("us-central1");
  await expect(page.getByRole("alert")).toContainText("did not load");
  await expect(field(page, "Region")).toHaveValue("europe-west1");
});

test("code that does not load is named, loses nothing and loads at the next try", async ({ page }) => {
  await placed(page);
  await page.route("**/*.wasm", (route) => route.abort());
  await button(page, "Share").click();
  await expect(page.getByRole("alert")).toContainText("did not load");
  await select(page, "search");
  await expect(region(page, "Inspector")).toContainText("did not load");
  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(field(region(page, "Inspector"), "Group name")).toHaveValue("search");

  await button(page, "New").click();
  await dialog(page).getByRole("region", { name: "Yandex" }).getByRole("button").first().click();
  await expect(field(page, "Region")).toHaveValue("ru-central1");
  await page.route("**/split_yandex.wasm", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("did not load");
  await page.unrouteAll();
  await page.reload();
  await expect(field(page, "Region")).toHaveValue("ru-central1");
});

test("a design with errors is exported or copied only on purpose", async ({ page }) => {
  await select(page, "web");
  await fill(page, { Minimum: 30 });
  await button(page, "Copy").click();
  await expect(button(dialog(page), "Copy file")).toBeDisabled();
  await page.keyboard.press("Escape");
  await button(page, "Export").click();
  await expect(dialog(page)).toContainText(/web: .*30/);
  await expect(button(dialog(page), "Download zip")).toBeDisabled();
  await field(dialog(page), "Format").selectOption("yaml");
  await field(dialog(page), "Export despite the errors").check();
  expect(parse((await download(page)).toString()).groups[0].autoscaling.min).toBe(30);
});

test("Terraform that is too large is refused with its reason, and the design still downloads", async ({
  page,
  site,
}) => {
  const large = withGroups("eks", 100, 300);
  const zones = [...new Set(large.groups.flatMap((group) => group.zones))];
  large.groups.forEach((group) => Object.assign(group, { zones, nodes: zones.length }));
  large.tags = Object.fromEntries(Array.from({ length: 120 }, (_, at) => [`tag${at}`, "x".repeat(250)]));
  await page.goto(site + fragmentOf(large));
  await expect(notice(page)).toContainText("Opened the link");
  await expect(region(page, "Code")).toContainText("more than an import reads");
  await expect(button(page, "Copy")).toBeDisabled();
  await button(page, "Edit YAML").click();
  await expect(region(page, "Code").locator("textarea")).toHaveValue(/tag119/);
  await button(page, "Export").click();
  await expect(dialog(page).getByRole("alert")).toContainText("more than an import reads");
  await expect(button(dialog(page), "Download zip")).toHaveCount(0);
  await field(dialog(page), "Format").selectOption("json");
  await field(dialog(page), "Export despite the errors").check();
  expect(JSON.parse((await download(page)).toString()).groups).toHaveLength(100);
});

test("Copy puts the shown file on the clipboard", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(region(page, "Code"), "network.tf").click();
  await button(page, "Copy").click();
  await expect(page.getByRole("status")).toContainText("Copied network.tf");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await page.locator("pre").textContent());
});
