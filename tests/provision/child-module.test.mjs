// Each target's child module applies under for_each, beside the root module of the same design.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  evaluate,
  exportTo,
  forTarget,
  needsReference,
  newFolder,
  run,
  strings,
  targets,
  template,
} from "./harness.mjs";

/** The longest name that any module takes, so that the names made from it must be cut. */
const NAME = "a-name-of-forty-characters-to-be-cut-one";
const [TWIN, SHORT] = [NAME.replace("one", "two"), "blue"];

/** Types whose name need only be unique within a parent that each call has to itself. */
const NAMED_WITHIN_A_PARENT = [
  "aws_iam_role_policy",
  "aws_autoscaling_lifecycle_hook",
  "azurerm_kubernetes_cluster_node_pool",
  "google_container_node_pool",
  "google_kms_crypto_key",
];

/** The README's own call, under for_each, and a call of the root module. */
async function caller(design) {
  const [child, root] = await Promise.all(["module", "hcl"].map((format) => exportTo(design, format)));
  const folder = newFolder();
  cpSync(child, join(folder, "modules", design.name), { recursive: true });
  cpSync(root, join(folder, "root"), { recursive: true });
  const [, shown] = readFileSync(join(child, "README.md"), "utf8").match(/```hcl\n(.*?)```/s);
  const [start, call] = shown.split(/^module .*\n/m);
  const each = `  for_each = toset(${JSON.stringify([NAME, TWIN, SHORT]).replaceAll(",", ", ")})\n\n`;
  const named = call.replace(`"${NAME}"`, "each.key");
  writeFileSync(join(folder, "main.tf"), `${start}module "child" {\n${each}${named}`);
  const inputs = [...start.matchAll(/^variable "(\w+)"/gm)].map(([, name]) => [name, `\${var.${name}}`]);
  const module = { root: { source: "./root", ...Object.fromEntries(inputs) } };
  writeFileSync(join(folder, "root.tf.json"), JSON.stringify({ module }));
  return folder;
}

const inside = (resources, call) =>
  resources
    .filter(({ address }) => address.startsWith(`module.${call}.`))
    .map((resource) => ({ ...resource, address: resource.address.slice(`module.${call}.`.length) }));

function cloudNames(resources) {
  const names = resources.flatMap(({ address, type, values }) =>
    [values.name, values.account_id, values.tags?.Name, type === "aws_s3_bucket" && values.bucket]
      .filter((name) => name && !name.startsWith("computed-") && !NAMED_WITHIN_A_PARENT.includes(type))
      .map((name) => `${address}: ${name}`),
  );
  return names.toSorted();
}

/** Every word, in names, keys and user data, that starts like the name. */
function mentions(resources) {
  const decoded = [...strings(resources)].map((text) => (text.length > 200 ? atobOrSame(text) : text));
  const keys = resources.flatMap(({ values }) => Object.keys(values.tags ?? {}));
  return [...decoded, ...keys].flatMap((text) => text.match(/a-name-of-forty[\w-]*/g) ?? []).toSorted();
}

const atobOrSame = (text) => (/^[\w+/]+=*$/.test(text) ? Buffer.from(text, "base64").toString() : text);

for (const target of targets) {
  test(`${target}: the child module applies under for_each`, forTarget(target, needsReference), async () => {
    const resources = await evaluate(await caller({ ...(await template(target)), name: NAME }));
    const root = inside(resources, "root");
    const [same, twin, short] = [NAME, TWIN, SHORT].map((name) => inside(resources, `child["${name}"]`));

    assert.ok(cloudNames(root).length > 3);
    assert.deepEqual(cloudNames(same), cloudNames(root));
    assert.deepEqual(mentions(same), mentions(root));
    assert.deepEqual(mentions(short), []);
    const all = [same, twin, short].flatMap(cloudNames);
    assert.deepEqual(
      all.filter((name, position) => all.indexOf(name) !== position),
      [],
    );
  });
}

/** For each of `values` in place of `subject`, whether all of the file's conditions on it hold. */
async function verdicts(design, file, subject, values) {
  const text = readFileSync(join(await exportTo(design, "module"), file), "utf8");
  const conditions = [...text.matchAll(/^ +condition += (.*)$/gm)].map(([, condition]) => condition);
  const all = `alltrue([${conditions.join(", ").replaceAll(subject, "it")}])`;
  const cwd = newFolder();
  writeFileSync(join(cwd, "main.tf"), `output "x" { value = [for it in ${JSON.stringify(values)} : ${all}] }\n`);
  await run("tofu", ["apply", "-auto-approve"], { cwd });
  return JSON.parse(await run("tofu", ["output", "-json", "x"], { cwd }));
}

for (const target of targets) {
  test(`${target}: the child module refuses a name that the cloud would`, forTarget(target), async () => {
    const names = [NAME, SHORT, `${NAME}s`, "Blue", "blue-", "1blue", "blue_1", ""];
    const found = await verdicts(await template(target), "variables.tf", "var.name", names);
    assert.deepEqual(found, [true, true, false, false, false, false, false, false]);
  });
}

test("eks: the child module refuses a provider in another account", forTarget("eks"), async () => {
  const design = { ...(await template("eks")), options: { account_id: "111111111111" } };
  const found = await verdicts(design, "network.tf", "self.account_id", ["111111111111", "222222222222"]);
  assert.deepEqual(found, [true, false]);
});

test("cce: the child module refuses a provider in another region", forTarget("cce"), async () => {
  const zones = [["eu-de-02", "eu-de-01"], ["eu-nl-01"], ["eu-ch2a"]];
  assert.deepEqual(await verdicts(await template("cce"), "network.tf", "self.names", zones), [true, false, false]);
});
