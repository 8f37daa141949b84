import { expect } from "@playwright/test";
import { parse } from "yaml";

import { TARGETS } from "./registry.mjs";
import {
  addChips,
  button,
  cell,
  design,
  dialog,
  drag,
  exportZip,
  field,
  fill,
  keep,
  region,
  row,
  select,
  setting,
  startFrom,
  test,
  unfold,
} from "./support.mjs";

const valuesOf = (menu) => menu.locator("option").evaluateAll((options) => options.map(({ value }) => value));

async function startOn(page, target) {
  const label = await field(page, "Target").locator(`option[value=${target}]`).textContent();
  await button(page, "New").click();
  await region(page, label).getByRole("button").first().click();
  // The example has the first target already.
  await expect(page.getByRole("status")).toContainText("Opened");
  await expect(field(page, "Target")).toHaveValue(target);
}

test("the Target menu offers every target", async ({ page }) => {
  expect(await valuesOf(field(page, "Target"))).toEqual(TARGETS);
});

for (const target of TARGETS) {
  test(`a design is built and exported on ${target}`, async ({ page }) => {
    await startOn(page, target);
    await field(page, "Cluster name").fill("journey");
    const [first] = (await design(page)).groups;
    const [one, two] = first.zones;
    await drag(page, button(page, "+ Workers"), cell(page, first.name, one));
    await select(page, "workers");
    await fill(page, { "Group name": "jobs" });
    await cell(page, "jobs", two).getByText("Extend here").click();
    await fill(page, { Nodes: 4 });
    await addChips(page, "Node labels", ["tier=jobs"]);
    await expect(row(page, "jobs")).not.toContainText("error");

    const files = await exportZip(page);
    const jobs = parse(files["zonewright.yaml"]).groups.at(-1);
    expect(jobs).toMatchObject({ name: "jobs", zones: [one, two], nodes: 4, labels: { tier: "jobs" } });
    expect(files["groups.tf"]).toContain(jobs.machine.platform ?? jobs.machine);
    keep(`${target}-built`, files);
    const ownFormats = (await valuesOf(field(page, "Format"))).filter((format) => /^(tfvars|native)$/.test(format));
    expect(ownFormats.length > 0).toBe(!["aks", "yandex-managed"].includes(target));
    for (const format of ownFormats) expect(Object.values(await exportZip(page, format)).join("")).toContain("journey");
  });
}

test("a design moves from gke to aws and back, and each move undoes in one step", async ({ page }) => {
  const change = (path) => dialog(page).locator(`tr:has([title="${path}"])`);
  const original = await design(page);
  await field(page, "Target").selectOption("aws");
  await expect(change("groups.masters")).toContainText("3 master nodes");
  await expect(change("groups.web.machine")).toContainText(/e2-standard-4 .*m6a\.xlarge \(4 vCPU, 16 GiB\)/);
  await expect(dialog(page)).not.toContainText("to fix");
  await button(dialog(page), "Keep").click();
  await expect(row(page, "masters")).toBeVisible();
  const onAws = await design(page);
  keep("gke-to-aws", await exportZip(page));

  await field(page, "Target").selectOption("gke");
  await expect(change("groups.masters")).toContainText("Dropped");
  await button(dialog(page), "Keep").click();
  const back = await design(page);
  const withoutHardware = (group) => ({ ...group, machine: undefined, boot_disk: group.boot_disk.size_gb });
  expect(back.groups.map(withoutHardware)).toEqual(original.groups.map(withoutHardware));
  expect([back.control_plane, back.groups[0]]).toEqual([original.control_plane, original.groups[0]]);

  await button(page, "Undo").click();
  expect(await design(page)).toEqual(onAws);
  await field(page, "Region").selectOption("us-east-2");
  await button(dialog(page), "Undo all of it").click();
  await button(page, "Undo").click();
  expect(await design(page)).toEqual(original);
});

test("a variable for an id and tags on everything reach a child module", async ({ page }) => {
  await startFrom(page, "Google GKE", "Production");
  await setting(page, "Existing network").pressSequentially("{variable: network_id}");
  await unfold(page, "Existing cluster and tags");
  await addChips(page, "Tags on everything", ["team=shop"]);
  expect(await design(page)).toMatchObject({
    network: { existing: { variable: "network_id" } },
    tags: { team: "shop" },
  });

  const files = await exportZip(page, "module");
  const code = Object.entries(files).flatMap(([name, text]) => (name.endsWith(".tf") ? [text] : []));
  expect(files["variables.tf"]).toContain('variable "network_id"');
  expect(code.join("")).toMatch(/team += "shop"/);
  expect(code.join("")).not.toContain('provider "');
});
