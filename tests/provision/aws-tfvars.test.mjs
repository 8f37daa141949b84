// The variables for tack, read through tack's own declarations.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { designsOf, exportTo, needsReference } from "./harness.mjs";
import { readBothForms } from "./tfvars.mjs";

for (const [name, design] of Object.entries(await designsOf("aws"))) {
  test(`tack accepts ${name}`, needsReference, async () => {
    const file = join(await exportTo(design, "tfvars"), "zonewright.tfvars");
    const hcl = await readBothForms("aws-tack-io.tf", file);
    const etcd = design.groups.find(({ role }) => ["master", "etcd"].includes(role));
    assert.deepEqual([hcl["etcd-ips"].split(",").length, hcl["instance-type"].etcd], [etcd.nodes, etcd.machine]);
    assert.notEqual(hcl.cidr["allow-ssh"], "0.0.0.0/0");
  });
}
