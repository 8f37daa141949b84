// What released versions wrote must open whole. These fixtures are never regenerated.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { expect } from "@playwright/test";

import { ROOT, button, design, dialog, field, openFile, savedTitles, test, visit } from "./support.mjs";

const FOLDER = join(ROOT, "tests", "released");
const releases = readdirSync(FOLDER).filter((name) => name.startsWith("format-"));

for (const target of releases.flatMap((release) => readdirSync(join(FOLDER, release)).map((id) => join(release, id)))) {
  const read = (name) => readFileSync(join(FOLDER, target, name), "utf8");
  const expected = JSON.parse(read("design.json"));

  test(`the released ${target} file and link open whole`, async ({ page, site }) => {
    await openFile(page, "design.yaml", read("design.yaml"));
    await expect(page.getByRole("status")).toContainText("Opened design.yaml");
    expect(await design(page)).toEqual(expected);
    await field(page, "Cluster name").fill("edited");
    await expect(page).not.toHaveURL(site + new URL(read("link.txt")).hash);
    await page.goto(site + new URL(read("link.txt")).hash);
    await expect(page.getByRole("status")).toContainText("Opened the link");
    expect(await design(page)).toEqual(expected);
  });

  for (const dump of readdirSync(join(FOLDER, target)).filter((name) => name.startsWith("storage"))) {
    test(`the ${target} ${dump} opens whole, with the earlier design and the last export`, async ({ page, site }) => {
      await page.evaluate((keys) => Object.assign(localStorage, keys), JSON.parse(read(dump)));
      await page.goto("about:blank");
      await visit(page, site);
      expect(await design(page)).toEqual(expected);
      await button(page, "Compare").click();
      await button(page, "Compare with the last export").click();
      await expect(page.getByRole("tabpanel")).toContainText("No changes");
      await button(page, "Designs").click();
      await expect(savedTitles(page)).toHaveCount(2);
      await savedTitles(page).last().click();
      await expect(dialog(page)).toBeHidden();
      await expect(field(page, "Cluster name")).toHaveValue("earlier");
    });
  }
}
