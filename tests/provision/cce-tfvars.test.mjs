// Both forms of the tfvars export, against the source module's own variable declarations.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { designsOf, exportTo, needsReference, newFolder, reference, run } from "./harness.mjs";

/** The variables as OpenTofu reads them. A missing value fails the plan, and an undeclared one gives a warning. */
async function planned(file) {
  const cwd = newFolder();
  const source = readFileSync(join(reference, "sources/cce-variables.tf"), "utf8");
  // The source begins with a stray line that holds its file name.
  writeFileSync(join(cwd, "variables.tf"), source.slice(source.indexOf("\n")));
  const log = await run("tofu", ["plan", "-no-color", "-input=false", `-var-file=${file}`, "-out=plan"], { cwd });
  assert.doesNotMatch(log, /Warning/);
  return JSON.parse(await run("tofu", ["show", "-json", "plan"], { cwd })).variables;
}

const total = (items, count) => items.reduce((sum, item) => sum + count(item), 0);

for (const [name, design] of Object.entries(await designsOf("cce"))) {
  test(name, needsReference, async () => {
    const file = join(await exportTo(design, "tfvars"), `${design.name}.tfvars`);
    await run("tofu", ["fmt", "-check", "-diff", file]);
    const values = await planned(file);
    assert.deepEqual(await planned(`${file}.json`), values);
    const [pools, nodes] = [values.node_pool_list.value, values.nodes_list.value];
    assert.equal(
      nodes.length + total(pools, (pool) => pool.initial_node_count),
      total(design.groups, (group) => group.nodes),
    );
    const indexes = [...pools.map((pool) => pool.node_pool_index), ...nodes.map((node) => node.node_index)];
    assert.equal(new Set(indexes).size, indexes.length);
  });
}
