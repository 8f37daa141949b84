// What a new visitor meets.
import { expect } from "@playwright/test";

import { withGroups } from "../../scripts/bench/designs.mjs";
import { fragmentOf } from "../../scripts/site.mjs";
import {
  button,
  cell,
  centre,
  design,
  dialog,
  field,
  groupNames,
  notice,
  openChanged,
  placed,
  region,
  row,
  select,
  setting,
  shareLink,
  startFrom,
  test,
  tray,
} from "./support.mjs";

const box = (locator) => locator.boundingBox();
const WHOLLY = { ratio: 0.99 };

test("a first visit says what this is, and every link of the manual leads somewhere", async ({ page, request }) => {
  await expect(page.getByRole("banner")).toContainText("This design is an example");
  const pages = [await page.getByRole("link", { name: "Read the manual" }).evaluate((link) => link.href)];
  const [texts, anchors] = [new Map(), []];
  for (const address of pages) {
    const response = await request.get(address);
    expect(response.ok(), address).toBe(true);
    texts.set(address, await response.text());
    if (!/manual.*html$/.test(address)) continue;
    for (const [, link] of texts.get(address).matchAll(/(?:href|src)="([^":]*)"/g)) {
      const [file, anchor] = new URL(link, address).href.split("#");
      if (!pages.includes(file)) pages.push(file);
      if (anchor) anchors.push([file, anchor]);
    }
  }
  expect(pages.length).toBeGreaterThan(15);
  expect(anchors.filter(([file, anchor]) => !texts.get(file).includes(`id="${anchor}"`))).toEqual([]);
});

test("a blank design has zones to fill, and the GPU preset has its taint", async ({ page }) => {
  await startFrom(page, "Amazon EKS", "Blank");
  await expect(groupNames(page)).toHaveText(["Control plane"]);
  await button(page, "+ GPU").click();
  expect((await design(page)).groups).toMatchObject([{ nodes: 3, taints: [{ key: "nvidia.com/gpu" }] }]);
});

test.describe("at 1280 × 720", () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test("every row of each production template is visible, under a top bar that stays whole", async ({ page }) => {
    const bar = page.getByRole("banner");
    const { height } = await box(bar);
    await button(row(page, "search"), "More nodes").click();
    expect((await box(bar)).height).toBe(height);
    for (const target of [null, ...(await field(page, "Target").locator("option").allTextContents())]) {
      if (target) await startFrom(page, target, "Production");
      await expect(field(page, "Target").locator(":checked")).toHaveText(target ?? /./);
      for (const group of await region(page, "Canvas").getByRole("group").all())
        await expect(group).toBeInViewport(WHOLLY);
      const [name, last] = [await box(field(page, "Cluster name")), await box(field(page, "Kubernetes version"))];
      const undo = await box(button(page, "Undo"));
      expect([undo.y, last.x + last.width < undo.x, name.width >= 80]).toEqual([name.y, true, true]);
    }
  });

  test("panes are resized and folded, an empty Problems takes no room, and the YAML can fill the window", async ({
    page,
  }) => {
    const [code, canvas, inspector] = ["Code", "Canvas", "Inspector"].map((name) => region(page, name));
    expect((await box(code)).width).toBe((await box(canvas)).width);
    const edge = await centre(page.getByRole("separator", { name: "lower panes" }));
    await page.mouse.move(edge.x, edge.y);
    await page.mouse.down();
    await page.mouse.move(edge.x, 400);
    await page.mouse.up();
    await page.getByRole("separator", { name: "inspector" }).press("ArrowLeft");
    await page.reload();
    expect((await box(code)).y).toBeCloseTo(400, -1);
    expect((await box(inspector)).width).toBeGreaterThan(355);
    await button(page, "Fold the lower panes").click();
    await button(page, "Fold the inspector").click();
    expect((await box(canvas)).width).toBeCloseTo(1280, 0);
    expect((await box(code)).height).toBeLessThan(40);
    await select(page, "web");
    await expect(inspector).toBeVisible();
    await button(page, "Edit YAML").click();
    await button(page, "Fill the window").click();
    const yaml = await box(page.locator(".yaml"));
    expect([yaml.width > 1270, yaml.height > 550]).toEqual([true, true]);
  });

  test("a comparison's tab is whole, and leaves a group in view", async ({ page }) => {
    await shareLink(page);
    await openChanged(page, (reply) => reply.groups.pop());
    await button(page.getByRole("banner"), "Compare").click();
    await button(dialog(page), "Compare with it").click();
    await expect(page.getByRole("tab", { name: "Changes" })).toBeInViewport(WHOLLY);
    await placed(page);
    const [first, strip] = [await box(row(page, "web")), await box(tray(page))];
    expect(first.y + first.height).toBeLessThanOrEqual(strip.y);
  });

  test("file tabs are whole, and a notice covers nothing", async ({ page }) => {
    await field(page, "Cluster name").fill("Not a name");
    await button(page, "Remove zone europe-west1-d").click();
    await field(page, "File").selectOption("terraform.tfvars.example");
    await expect(page.locator(".tabs .current")).toBeInViewport(WHOLLY);
    const strip = await box(page.locator(".tabs"));
    for (const tab of await page.locator(".tabs .tab").all()) {
      const { x, width } = await box(tab);
      expect(x + width).toBeLessThanOrEqual(strip.x + strip.width + 1);
    }
    const main = await box(page.getByRole("main"));
    expect((await box(notice(page))).y).toBeGreaterThanOrEqual(main.y + main.height);
  });

  test("a new group scrolls into view under the zones' headings, and tiles and bars are labelled", async ({
    page,
    site,
  }) => {
    await openChanged(page, (example) => delete example.workloads);
    await expect(row(page, "web").locator(".tile").first()).toHaveAttribute("data-size", "4c\n16G");
    await expect(page.locator(".zone").first()).toContainText(/\d+% of maximum/);
    await page.goto(site + fragmentOf(withGroups("gke", 12, 36)));
    await expect(row(page, "pool11x")).toBeAttached();
    await expect(row(page, "pool11x")).not.toBeInViewport();
    await button(page, "+ Workers").click();
    await expect(row(page, "workers")).toBeInViewport(WHOLLY);
    await expect(page.locator(".zone").first()).toBeInViewport(WHOLLY);
  });
});

test("Ctrl+K finds a command, a group and a setting", async ({ page }) => {
  const find = async (words) => {
    await page.keyboard.press("ControlOrMeta+k");
    await expect(dialog(page).getByRole("combobox")).toBeFocused();
    await page.keyboard.type(`${words}\n`);
  };
  await find("search disk size");
  await expect(setting(page, "Size")).toBeFocused();
  await expect(setting(page, "Group name")).toHaveValue("search");
  await find("batch");
  await expect(row(page, "batch").locator(".about")).toBeFocused();
  await find("ssh_cidrs");
  await expect(setting(page, "SSH allowed from")).toBeFocused();
  await find("web duplicate");
  await expect(row(page, "web-2")).toBeVisible();
  await find("export");
  await expect(button(dialog(page), "Download zip")).toBeVisible();
});

test("keys that are pressed while Find loads go to it", async ({ page }) => {
  await page.route("**/*.wasm", (route) => setTimeout(() => route.continue(), 500));
  await field(page, "Cluster name").press("ControlOrMeta+k");
  await page.keyboard.type("web disk");
  await expect(dialog(page).getByRole("combobox")).toHaveValue("web disk");
  await expect(field(page, "Cluster name")).toHaveValue("shop");
});

test("the picker opens at the current machine, and Enter takes an exact match", async ({ page }) => {
  await select(page, "search");
  await page.getByTitle("Choose a machine").click();
  await expect(dialog(page).locator("tr.current")).toBeInViewport();
  await field(page, "Search machines").fill("n2-standard");
  await page.keyboard.press("Enter");
  await page.keyboard.type("-8\n");
  await expect(dialog(page)).toBeHidden();
  await expect(row(page, "search")).toContainText("n2-standard-8");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });

  test("a finger that moves at once scrolls, and one that holds first moves the nodes", async ({ page }) => {
    const input = await page.context().newCDPSession(page);
    const swipe = async (hold) => {
      await row(page, "batch").evaluate((it) => it.scrollIntoView({ block: "center" }));
      const from = await centre(cell(page, "batch", "europe-west1-b").locator(".tiles"));
      const to = await centre(cell(page, "batch", "europe-west1-d"));
      await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
      if (hold) await expect(page.locator(".ghost")).toBeVisible();
      await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
      await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe(false);
    await expect(button(page, "Undo")).toBeDisabled();
    await swipe(true);
    await expect(cell(page, "batch", "europe-west1-d")).toContainText("1 up to 5");
  });

  test("targets are 44 px, steppers stay on screen, and the picker shows memory and price", async ({ page }) => {
    const tooSmall = () =>
      page.locator(":is(button, select, summary, a, input[type=text]):visible").evaluateAll((controls) => {
        const isSmall = ({ width, height }) => Math.min(width, height) < 43.5;
        return controls.filter((it) => isSmall(it.getBoundingClientRect())).map((it) => it.outerHTML.slice(0, 90));
      });
    await openChanged(page, ({ groups }) => groups[1].zones.push("europe-west1-x", "europe-west1-y"));
    expect(await tooSmall()).toEqual([]);
    await row(page, "search").scrollIntoViewIfNeeded();
    await region(page, "Canvas").evaluate((canvas) => (canvas.scrollLeft = 0));
    await expect(button(row(page, "search"), "More nodes")).toBeInViewport(WHOLLY);
    await select(page, "web");
    await page.getByTitle("Choose a machine").tap();
    for (const text of [/GiB/, /USD/])
      await expect(dialog(page).locator("tr.current").getByText(text)).toBeInViewport(WHOLLY);
    expect(await tooSmall()).toEqual([]);
  });
});
