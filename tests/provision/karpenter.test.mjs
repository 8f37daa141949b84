// A real API server takes the exported manifests, under Karpenter's own definitions.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { parseAllDocuments } from "yaml";

import {
  designsOf,
  evaluate,
  exportTo,
  forTarget,
  needsReference,
  newFolder,
  readDesign,
  reference,
  run,
  valuesAt,
} from "./harness.mjs";

const options = forTarget("eks", needsReference);
const manifestsIn = (folder) => readFileSync(join(folder, "karpenter.yaml"), "utf8");
const objects = (text) => parseAllDocuments(text).map((document) => document.toJS());

function submit(text) {
  const [folder, file] = [join(reference, "clouds/schemas/karpenter"), join(newFolder(), "pools.yaml")];
  writeFileSync(file, text);
  return run(join(reference, "tools/real-scheduler"), [...readdirSync(folder).map((name) => join(folder, name)), file]);
}

test("the API server accepts every design's pools, and refuses a broken one", options, async () => {
  const designs = Object.values(await designsOf("eks")).filter(({ groups }) => groups.some((it) => it.karpenter));
  const texts = await Promise.all(designs.map(async (design) => manifestsIn(await exportTo(design))));
  // Names repeat between designs.
  const all = texts.flatMap(objects).map((object, at) => ({ ...object, metadata: { name: `object-${at}` } }));
  assert.equal(all.filter(({ kind }) => kind === "NodePool").length, 4);
  const joined = all.map((object) => JSON.stringify(object)).join("\n---\n");
  await submit(joined);
  await assert.rejects(submit(joined.replace('"720h"', '"30d"')), /expireAfter/);
});

test("the manifests name what Terraform makes, also where it has to fill in a variable", options, async () => {
  const design = readDesign("tests/designs/eks-karpenter.yaml");
  const expected = objects(manifestsIn(await exportTo(design)));
  const general = design.groups.find(({ name }) => name === "general").options;
  const [id] = general.security_group_ids.splice(0, 1, { variable: "further" });
  const folder = await exportTo(design);
  const outputs = readFileSync(join(folder, "outputs.tf"), "utf8");
  const [, value] = outputs.match(/"karpenter_manifests".*?value += (.*)\n}\n/s);
  writeFileSync(join(folder, "probe.tf"), `resource "terraform_data" "probe" {\n  input = ${value}\n}\n`);
  writeFileSync(join(folder, "terraform.tfvars"), `further = "${id}"\n`);
  await run("tofu", ["fmt"], { cwd: folder });
  const resources = await evaluate(folder);
  assert.deepEqual(objects(valuesAt(resources, "terraform_data.probe").input.value), expected);

  const [{ spec }, { spec: forGpus }] = expected.filter(({ kind }) => kind === "EC2NodeClass");
  const matching = ({ tags }) =>
    resources.filter(({ values }) => Object.entries(tags).every(([key, tag]) => values.tags?.[key] === tag));
  assert.deepEqual(
    matching(spec.subnetSelectorTerms[0])
      .map(({ address }) => address)
      .sort(),
    ["aws_security_group.nodes", "aws_subnet.private-us-east-2a", "aws_subnet.private-us-east-2b"],
  );
  assert.equal(spec.instanceProfile, valuesAt(resources, "aws_iam_instance_profile.karpenter-nodes").name);
  assert.equal(forGpus.placementGroupSelector.name, valuesAt(resources, "aws_placement_group.gpus-cluster").name);
  assert.ok(valuesAt(resources, "aws_iam_role_policy.karpenter-nodes").policy.length < 10_240);
});
