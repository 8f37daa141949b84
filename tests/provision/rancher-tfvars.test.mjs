// The variables for the RKE1 workload-cluster module, read by OpenTofu through that module's own declarations.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { designsOf, exportTo, needsReference, run, targets } from "./harness.mjs";
import { assertKept, readVariables } from "./tfvars.mjs";

const read = (file) => readVariables("rancher-aws-variables.tf", file, { TF_VAR_rancher_token_key: "from-outside" });

for (const [name, design] of Object.entries(targets.includes("rancher") ? await designsOf("rancher") : {})) {
  test(`rancher tfvars: ${name}`, needsReference, async () => {
    const folder = await exportTo(design, "tfvars");
    await run("tofu", ["fmt", "-check", "-diff"], { cwd: folder });
    const file = join(folder, "rancher.tfvars");
    const [hcl, json] = await Promise.all([file, `${file}.json`].map(read));
    assert.deepEqual(json, hcl);
    assertKept(JSON.parse(readFileSync(`${file}.json`, "utf8")), hcl, name);
    assert.equal(hcl.rancher_token_key, "from-outside");
    assert.deepEqual(hcl.ssh_keys, design.access?.ssh_keys ?? []);
    for (const role of ["master", "worker"]) {
      const group = design.groups.find((group) => (group.role === "worker") === (role === "worker"));
      assert.deepEqual(
        [hcl[`${role}_node_count`], group && hcl[`${role}_instance_type`], hcl[`${role}_tags`]],
        [group?.nodes ?? 0, group?.machine, group?.tags ?? {}],
      );
    }
  });
}
