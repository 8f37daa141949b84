import { expect } from "@playwright/test";
import { parse } from "yaml";

import { withGroups } from "../../scripts/bench/designs.mjs";
import { fragmentOf } from "../../scripts/site.mjs";
import {
  button,
  design,
  exportZip,
  field,
  fill,
  region,
  rewriteYaml,
  row,
  select,
  startFrom,
  test,
} from "./support.mjs";

const yaml = (page) => field(page, "Design YAML");
const state = (page) => page.locator("#yaml-state");
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split("\n").length;

test.describe("the YAML editor", () => {
  test.beforeEach(({ page }) => button(page, "Edit YAML").click());

  test("is in step with the canvas both ways, and keeps comments", async ({ page }) => {
    await expect(yaml(page)).toBeFocused();
    expect(parse(await yaml(page).inputValue())).toEqual(await design(page));
    const original = await yaml(page).inputValue();
    const typed = await rewriteYaml(page, "nodes: 3", "nodes: 9 # for Black Friday");
    await expect(row(page, "search").locator(".total")).toHaveText("9");
    await button(row(page, "search"), "More nodes").click();
    await expect(yaml(page)).toHaveValue(typed.replace("nodes: 9", "nodes: 12"));
    expect(await region(page, "Code").locator("pre").textContent()).toBe(await yaml(page).inputValue());
    await button(page, "Undo").click();
    await button(page, "Undo").click();
    await expect(yaml(page)).toHaveValue(original);
  });

  test("shows a fault at its line, changes nothing and loses no text", async ({ page }) => {
    const before = await design(page);
    const typed = await rewriteYaml(page, "nodes: 3", "nodes: three");
    const line = lineOf(typed, "three");
    await expect(state(page)).toContainText(new RegExp(`line ${line}: .*whole number`));
    await expect(page.locator(".flag.error")).toHaveCSS("--number", String(line));
    expect(await design(page)).toEqual(before);
    await button(region(page, "Code"), "network.tf").click();
    await button(page, "Edit YAML").click();
    await expect(yaml(page)).toHaveValue(typed);
  });

  test("keeps unfinished text and the canvas's edits, and joins them once it is readable", async ({ page }) => {
    await rewriteYaml(page, "name: shop", "# mine\nname: [typed");
    await button(row(page, "web"), "More nodes").click();
    await expect(state(page)).toContainText("both changes are kept");
    await rewriteYaml(page, "nodes: 3", "nodes: thre");
    await button(row(page, "web"), "More nodes").click();
    await rewriteYaml(page, "[typed", "typed");
    await rewriteYaml(page, "thre", "6");
    await expect(yaml(page)).toHaveValue(/# mine\nname: typed.*nodes: 12/s);
    expect(await design(page)).toMatchObject({ name: "typed", groups: [{ nodes: 12 }, { nodes: 6 }, {}] });
  });

  test("discards only what is unreadable", async ({ page }) => {
    const commented = await rewriteYaml(page, "groups:", "# mine\ngroups:");
    await rewriteYaml(page, "nodes: 3", "nodes: three");
    await button(row(page, "web"), "More nodes").click();
    await button(page, "Discard").click();
    await expect(yaml(page)).toHaveValue(commented.replace("nodes: 6", "nodes: 9"));
  });

  test("leaves no half of a value in the design, and warns of a rename that would replace nodes", async ({ page }) => {
    await exportZip(page);
    await rewriteYaml(page, "max: 12", "max: 1");
    await rewriteYaml(page, "max: 1}", "max: }");
    await button(page, "Discard").click();
    await expect(yaml(page)).toHaveValue(/max: 12/);
    await expect(button(page, "Undo")).toBeDisabled();
    await rewriteYaml(page, "name: search", "name: index");
    await expect(page.getByRole("status")).toContainText("add id: search");
  });

  test("names a missing bracket at its own line", async ({ page }) => {
    const typed = await rewriteYaml(page, "max: 5}", "max: 5").then(() => rewriteYaml(page, "-d]", "-d"));
    await expect(state(page)).toContainText(/bracket . on this line is not closed/);
    const line = (await state(page).textContent()).match(/line (\d+)/)[1];
    expect(typed.split("\n")[line - 1]).toMatch(/[[{][^\]}]*$/);
  });

  test("shows a finding at its line, which leads there", async ({ page }) => {
    const typed = await rewriteYaml(page, "nodes: 3", "nodes: 4");
    await state(page)
      .getByRole("button", { name: `Line ${lineOf(typed, "nodes: 4")}, search:` })
      .click();
    await page.keyboard.press("End");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("6\nspot: true");
    expect((await design(page)).groups[1]).toMatchObject({ nodes: 6, spot: true });
    await expect(page.locator(".flag.error")).toHaveCount(0);
  });

  test("keeps each design's text apart, and asks before unfinished text is left", async ({ page }) => {
    const typed = await rewriteYaml(page, "groups:", "# mine\nfoo: [\ngroups:");
    await expect(state(page)).toContainText("Not applied");
    await startFrom(page, "Yandex Cloud", "Development");
    await expect(yaml(page)).toHaveValue(/^[^#]*target: yandex[^#]*$/);
    await expect(state(page)).toBeEmpty();
    await button(page, "Go back").click();
    await expect(yaml(page)).toHaveValue(typed);
    const asked = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    expect((await asked).type()).toBe("beforeunload");
    await (await asked).dismiss();
  });

  test("follows the caret to a new line", async ({ page }) => {
    await yaml(page).press("Control+End");
    await yaml(page).pressSequentially(`# ${"long ".repeat(30)}\n\n\n\n`);
    const hidden = (it) => [it.scrollLeft, it.scrollHeight - it.scrollTop - it.clientHeight > 10];
    await expect.poll(() => page.locator(".yaml .scroll").evaluate(hidden)).toEqual([0, false]);
  });

  test("takes a design of another target", async ({ page }) => {
    await yaml(page).fill(JSON.stringify(withGroups("yandex", 3, 9)));
    await expect(field(page, "Target")).toHaveValue("yandex");
    await expect(row(page, "pool1x")).toContainText("RUB");
  });
});

test("the code pane equals the export after edits all over a long file", async ({ page, site }) => {
  await page.goto(site + fragmentOf(withGroups("gke", 12, 36)));
  for (const [group, act] of [
    ["pool5x", () => fill(page, { Nodes: 7 })],
    ["pool0x", () => button(page, "Duplicate").click()],
    ["pool11x", () => button(page, "Delete").click()],
    ["pool3x", () => button(page, "Move up").click()],
  ]) {
    await select(page, group);
    await act();
    const exported = (await exportZip(page))["groups.tf"];
    expect(await region(page, "Code").locator("pre").textContent()).toBe(exported);
  }
  const mark = region(page, "Code").locator("mark");
  await expect(mark).toHaveText(/"pool3x"/);
  // These change lines in place, the marked one among them.
  await fill(page, { Nodes: 9, "Group name": "renamed" });
  await button(page, 'Use "renamed" there, and replace its nodes').click();
  await expect(mark).toHaveText(/"renamed"/);
  expect(await region(page, "Code").locator("pre").textContent()).toBe((await exportZip(page))["groups.tf"]);
});

test("the code pane scrolls to the start of the selected group, also after it was folded", async ({ page, site }) => {
  await page.goto(site + fragmentOf(withGroups("eks", 30, 90)));
  const pre = region(page, "Code").locator("pre");
  const isAt = async (group) => {
    const mark = pre.locator("mark", { hasText: group });
    await expect
      .poll(async () => Math.abs((await mark.boundingBox()).y - (await pre.boundingBox()).y - 10))
      .toBeLessThan(2);
    expect(await pre.evaluate((it) => it.scrollLeft)).toBe(0);
  };
  for (const group of ["pool2x", "pool21x", "pool13x", "pool2x", "pool21x"]) {
    await pre.evaluate((it) => (it.scrollLeft = 99));
    await select(page, group);
    await isAt(group);
  }
  await region(page, "Code").getByRole("button", { name: /^Fold/ }).click();
  await select(page, "pool13x");
  await region(page, "Code")
    .getByRole("button", { name: /^Unfold/ })
    .click();
  await isAt("pool13x");
});

test("Ctrl+A in the code pane copies the file and nothing else", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const pre = region(page, "Code").locator("pre");
  await pre.press("Control+a");
  await pre.press("Control+c");
  expect((await page.evaluate(() => navigator.clipboard.readText())).trimEnd()).toBe(
    (await pre.textContent()).trimEnd(),
  );
});
