// The templates and the reference design, moved to the two other clouds that sell CCE.
import assert from "node:assert/strict";
import { test } from "node:test";
import { designsOf, evaluate, exportTo } from "./harness.mjs";
import { groups } from "./targets/cce.mjs";

const REGIONS = { huaweicloud: "cn-north-4", flexibleengine: "eu-west-0" };

function moved(design, cloud) {
  const region = REGIONS[cloud];
  const text = JSON.stringify(design).replace(/eu-de-0(\d)/g, (_, number) => region + "abc"[number - 1]);
  return { ...JSON.parse(text), region, options: { ...design.options, cloud } };
}

for (const [name, design] of Object.entries(await designsOf("cce")).filter(([name]) => !name.startsWith("cce-"))) {
  for (const [cloud, format] of Object.keys(REGIONS).flatMap((cloud) => [
    [cloud, "hcl"],
    [cloud, "tf-json"],
  ])) {
    test(`${name} on ${cloud}, as ${format}`, async () => {
      const resources = await evaluate(await exportTo(moved(design, cloud), format));
      if (!resources) return;
      const rows = groups(resources);
      for (const group of moved(design, cloud).groups) {
        const { nodes, max, zones } = rows[group.name];
        assert.deepEqual([nodes, max, zones], [group.nodes, group.autoscaling?.max ?? group.nodes, group.zones]);
      }
      const addons = resources.filter(({ type }) => type.startsWith(`${cloud}_cce_addon`));
      assert.equal(addons.length, Number(design.groups.some((group) => group.autoscaling)));
    });
  }
}
