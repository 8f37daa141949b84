// The variables for Fabric's gke-nodepool, read by OpenTofu through that module's own declarations.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { designed, designsOf, exportTo, needsReference, newFolder, reference, run, targets } from "./harness.mjs";

/** Every variable's value. OpenTofu only warns of an undeclared one, and drops an unknown attribute. */
async function readVariables(file) {
  const cwd = newFolder();
  const source = readFileSync(join(reference, "sources/gke-nodepool-variables.tf"), "utf8");
  writeFileSync(join(cwd, "variables.tf"), source.slice(source.indexOf("/**")));
  const printed = await run("tofu", ["plan", "-input=false", "-no-color", `-var-file=${file}`, "-out=plan"], { cwd });
  assert.doesNotMatch(printed, /Warning/);
  const { variables } = JSON.parse(await run("tofu", ["show", "-json", "plan"], { cwd }));
  const all = `base64encode(jsonencode({${Object.keys(variables).map((name) => `${name} = var.${name}`)}}))`;
  const encoded = await run("sh", ["-c", 'echo "$0" | tofu console -var-file="$1"', all, file], { cwd });
  return JSON.parse(Buffer.from(JSON.parse(encoded), "base64"));
}

function assertKept(written, read, path) {
  if (!written || typeof written !== "object") return assert.equal(read, written, path);
  for (const [key, value] of Object.entries(written)) assertKept(value, read?.[key], `${path}.${key}`);
}

function row({ node_locations: zones, node_count: count, node_config: node, nodepool_config: { autoscaling } }) {
  assert.equal(autoscaling ? count.current : count.initial, null);
  const nodes = (count.current ?? count.initial) * zones.length;
  const total = (limit) =>
    autoscaling ? autoscaling[limit] * (autoscaling.use_total_nodes ? 1 : zones.length) : nodes;
  return {
    nodes,
    min: total("min_node_count"),
    max: total("max_node_count"),
    zones,
    machine: node.machine_type,
    spot: node.spot ?? false,
    disks: [`${node.disk_size_gb} GB ${node.disk_type}`],
  };
}

for (const [name, design] of Object.entries(targets.includes("gke") ? await designsOf("gke") : {})) {
  test(`gke tfvars: ${name}`, needsReference, async () => {
    const folder = await exportTo(design, "tfvars");
    await run("tofu", ["fmt", "-check", "-diff"], { cwd: folder });
    for (const group of design.groups) {
      const id = group.id ?? group.name;
      const file = join(folder, `pool-${id}.tfvars`);
      const [hcl, json] = await Promise.all([file, `${file}.json`].map(readVariables));
      assert.deepEqual(json, hcl);
      assertKept(JSON.parse(readFileSync(`${file}.json`, "utf8")), hcl, id);
      assert.deepEqual(row(hcl), designed(design)[id]);
      assert.deepEqual([hcl.cluster_name, hcl.name, hcl.labels], [design.name, id, group.labels ?? {}]);
      assert.equal(hcl.taints.length, group.taints?.length ?? 0);
    }
  });
}
