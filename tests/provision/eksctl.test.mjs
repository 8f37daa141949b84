// The native export of every EKS design passes eksctl's own schema, and holds the designed nodes.
import Ajv from "ajv";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { exportTo, needsReference, readDesign, reference, sum, testDesigns } from "./harness.mjs";

await testDesigns("eks", "eksctl's schema takes it", needsReference, async (design) => {
  const schema = JSON.parse(readFileSync(join(reference, "clouds/schemas/eksctl.json"), "utf8"));
  const validate = new Ajv({ strict: false, allErrors: true }).compile(schema);
  const config = readDesign(join(await exportTo(design, "native"), "cluster.yaml"));
  assert.ok(validate(config), JSON.stringify(validate.errors));
  assert.ok(!validate({ ...config, nodeGroupz: [] }), "the schema refuses unknown keys");

  // eksctl has no pools, which the export says.
  for (const group of design.groups.filter(({ karpenter }) => !karpenter)) {
    const own = config.managedNodeGroups.filter((pool) => pool.name.startsWith(`${group.id ?? group.name}-`));
    const total = (key) => sum(own.map((pool) => pool[key]));
    const { min, max } = group.autoscaling ?? { min: group.nodes, max: group.nodes };
    assert.deepEqual(["minSize", "desiredCapacity", "maxSize"].map(total), [min, group.nodes, max]);
    assert.ok(own.every((pool) => pool.instanceTypes[0] === group.machine));
    assert.ok(own.every((pool) => pool.volumeSize === group.boot_disk.size_gb));
  }
});
