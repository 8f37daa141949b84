import { expect } from "@playwright/test";

import {
  button,
  design,
  dialog,
  download,
  exportZip,
  field,
  openChanged,
  region,
  row,
  shareLink,
  test,
} from "./support.mjs";

test("the open design is compared with a link, a file and its last export", async ({ page }) => {
  const [link, original] = [await shareLink(page), await design(page)];
  const changes = region(page, "Panels").getByRole("tabpanel");
  const tab = page.getByRole("tab", { name: "Changes" });
  const mark = row(page, "web").locator(".impact");
  const compare = () => button(page.getByRole("banner"), "Compare").click();
  await expect(tab).toBeHidden();

  await compare();
  await expect(dialog(page)).toContainText("No design of this name has been exported");
  await field(dialog(page), "A share link").fill("no link");
  await button(dialog(page), "Compare").click();
  await expect(dialog(page).getByRole("alert")).toContainText("Could not read the link.");
  await field(dialog(page), "A share link").fill(link);
  await button(dialog(page), "Compare").click();
  await expect(changes).toContainText("Compared with the link. No changes.");

  await button(row(page, "web"), "More nodes").click();
  await expect(changes.getByRole("listitem")).toContainText(["groups.web.nodes"]);
  await expect(changes.getByRole("row", { name: /^Nodes/ })).toContainText("+");
  await expect(mark).toHaveText("in-place");
  await button(page, "Undo").click();
  await expect(mark).toBeHidden();

  original.groups[0].spot = true;
  await compare();
  const buffer = Buffer.from(JSON.stringify(original));
  await field(dialog(page), "A design, state, plan or node list").setInputFiles({
    name: "old.json",
    mimeType: "text/plain",
    buffer,
  });
  await expect(changes).toContainText('Replaces every node of "web".');
  await expect(changes.getByRole("row", { name: /^Monthly cost at maximum/ })).toContainText(/\+\d/);
  await expect(mark).toHaveText("replace-group");
  await button(changes, "Close comparison").click();
  await expect(tab).toBeHidden();
  await expect(mark).toBeHidden();

  await exportZip(page);
  await button(row(page, "web"), "More nodes").click();
  await page.reload();
  await compare();
  await button(dialog(page), "Compare with the last export").click();
  await expect(changes).toContainText("Compared with the last export. 1 change: 1 in-place.");
});

test("a comparison says which pods a change makes pending, and the report has them", async ({ page }) => {
  const changes = region(page, "Panels").getByRole("tabpanel");
  await openChanged(page, (shop) => {
    shop.groups = [{ ...shop.groups[0], nodes: 6, autoscaling: undefined }];
    shop.workloads = [{ name: "api", replicas: 6, requests: { cpu: "2" } }];
  });
  const link = await shareLink(page);
  await button(page.getByRole("banner"), "Compare").click();
  await field(dialog(page), "A share link").fill(link);
  await button(dialog(page), "Compare").click();
  await expect(changes).toContainText("No changes.");

  await button(row(page, "web"), "Fewer nodes").click();
  await expect(changes).toContainText('Makes 3 pods of "api" pending after scaling.');
  const [heading, line] = await Promise.all(
    [/^Compared with/, /^Makes 3/].map((it) => changes.getByText(it).boundingBox()),
  );
  expect(line.y).toBeGreaterThanOrEqual(heading.y + heading.height);
  await button(changes, "Swap").click();
  await expect(changes).toContainText('Leaves 3 pods of "api" no longer pending after scaling.');

  await button(page.getByRole("banner"), "Export").click();
  const report = await download(page, button(dialog(page), "Report (Markdown)"));
  expect(report.toString()).toContain("## Do the pods fit? No.");
});
