// What a node hands to Rancher's registration command.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import { evaluate, exportTo, needsReference, run, targets, template, valuesAt } from "./harness.mjs";
import { readable } from "./targets/rancher.mjs";

if (targets.includes("rancher")) {
  test("roles, labels and taints arrive as arguments, whatever they hold", needsReference, async () => {
    const design = await template("rancher");
    const text = `it's "$(echo x)" \`echo y\` \${z} %s;\n*`;
    Object.assign(design.groups[1], { labels: { note: text }, taints: [{ key: "bare", effect: "NoSchedule" }] });
    const resources = readable(await evaluate(await exportTo(design, "hcl", "--allow-errors")));
    const received = async (id) => {
      const [[shell, ...words]] = parse(valuesAt(resources, `aws_launch_template.${id}`).user_data).runcmd;
      const printing = words.map((word) => word.replace("computed-node_command", "printf '%s\\0'"));
      return (await run(shell, printing, { timeout: 10_000 })).split("\0").slice(0, -1);
    };
    assert.deepEqual(await received("masters"), ["--etcd", "--controlplane"]);
    assert.deepEqual(await received("web"), ["--worker", "--label", `note=${text}`, "--taints", "bare=:NoSchedule"]);
  });
}
