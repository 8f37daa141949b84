// Karpenter pools, and what a design would cost elsewhere.
import { expect } from "@playwright/test";
import { parseAllDocuments } from "yaml";

import {
  addChips,
  button,
  design,
  dialog,
  exportZip,
  field,
  placed,
  region,
  rewriteYaml,
  row,
  select,
  setting,
  startFrom,
  test,
} from "./support.mjs";

test("a pool is built from the palette, and its manifests are exported", async ({ page }) => {
  await startFrom(page, "Amazon EKS", "Production");
  await button(page, "+ Karpenter pool").click();
  await expect(row(page, "pool")).toContainText("No pod needs it yet");
  await select(page, "pool");
  await expect(setting(page, "Nodes")).toHaveCount(0);
  await expect(button(row(page, "pool"), "More nodes")).toHaveCount(0);
  await addChips(page, "Requirements", ["karpenter.k8s.aws/instance-family in (r6i,r7i)"]);
  await expect(row(page, "pool")).toContainText("r6i.");
  await addChips(page, "Limits", ["nodes=4"]);
  await row(page, "pool").locator(".about").press("+");
  expect((await design(page)).groups.at(-1)).not.toHaveProperty("nodes");

  await field(region(page, "Code"), "File").selectOption("karpenter.yaml");
  await expect(region(page, "Code")).toContainText("EC2NodeClass");
  const files = await exportZip(page);
  const { spec } = parseAllDocuments(files["karpenter.yaml"])[1].toJS();
  expect(spec.limits).toEqual({ cpu: "96", nodes: "4" });
  expect(spec.template.spec.requirements.map(({ values }) => values)).toContainEqual(["r6i", "r7i"]);
});

test("what a pool launches follows the workloads", async ({ page }) => {
  await startFrom(page, "Amazon EKS", "Karpenter");
  await placed(page);
  const launched = async () => (await row(page, "general").textContent()).match(/About (\d+) × (\S+)/).slice(1);
  const before = await launched();
  await button(page, "Edit YAML").click();
  await rewriteYaml(page, "replicas: 12", "replicas: 60");
  await expect.poll(launched).not.toEqual(before);
  expect((await design(page)).groups[1]).not.toHaveProperty("machine");
});

test("the cost elsewhere takes a rate and a discount, and changes nothing", async ({ page }) => {
  const before = await design(page);
  await page.getByRole("tab", { name: "Cost" }).click();
  await button(page, "What would this cost elsewhere?").click();
  const quote = (label) => dialog(page).getByRole("row").filter({ hasText: label });
  const amounts = async (label) =>
    (await quote(label).textContent())
      .match(/[\d,]+\.\d\d(?= [A-Z]{3})/g)
      .map((text) => Number(text.replaceAll(",", "")));
  await expect(quote("Amazon EKS")).toContainText(/at most .* USD.*Prices of 20/, { timeout: 30_000 });
  const [roubles, ...converted] = await amounts("Yandex Managed");
  expect(converted).toEqual([]);

  await field(page, "1 RUB in USD").pressSequentially("0,01");
  await expect(dialog(page)).toContainText("Not applied");
  await field(page, "1 RUB in USD").fill("0.01");
  await field(page, "Discount on Yandex Managed Kubernetes").pressSequentially("50");
  expect((await amounts("Yandex Managed"))[1]).toBeCloseTo(roubles * 0.005, 1);
  expect(await design(page)).toEqual(before);

  await button(quote("Azure AKS"), "Convert").click();
  await expect(dialog(page)).toContainText("The design is now for Azure AKS");
});
