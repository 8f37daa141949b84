// Users' text comes out as the same text, through HCL, JSON, cloud-init and Yandex placeholders.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { evaluate, exportTo, needsReference, run, template, valuesAt } from "./harness.mjs";

const AWKWARD = [
  'say "hi"',
  "a\nb\r\n",
  "${x}",
  "%${1+1}",
  "%{ if x }",
  "$(id)",
  "<script>",
  "é\\😀\u2028",
  "a: #b, [c",
];
const YAML_WORDS = ["yes", "No", "on", "y", "null", "~", "1.30", "010", "1_000", "0x1f", "1e3", "12:30", "2026-01-01"];

/** Every text of up to five characters that could start or escape a template. */
function signs(length = 5) {
  return length === 0 ? [""] : ["", ...signs(length - 1).flatMap((rest) => [..."$%{}\\"].map((sign) => sign + rest))];
}

const numbered = (texts) => Object.fromEntries(texts.map((text, index) => [`k${index}`, text]));

for (const format of ["hcl", "tf-json"]) {
  test(`${format} keeps any text in keys and values`, needsReference, async () => {
    const design = await template("yandex");
    const texts = [...AWKWARD, ...signs()];
    const pages = Array.from({ length: Math.ceil(texts.length / 900) }, (_, n) => texts.slice(n * 900, n * 900 + 900));
    const tags = (page) => Object.fromEntries(page.map((text) => [text, text]));
    const workers = pages.map((page, n) => ({ ...design.groups[1], name: `w${n}`, tags: tags(page) }));
    design.groups = [design.groups[0], ...workers];
    const resources = await evaluate(await exportTo(design, format, "--allow-errors"));
    for (const { name, tags } of workers) {
      assert.deepEqual(valuesAt(resources, `yandex_compute_instance_group.${name}`).instance_template[0].labels, tags);
    }
  });

  test(`${format} keeps names and labels as text, even in a design with errors`, needsReference, async () => {
    const design = await template("yandex");
    design.name = '"${x}\n$(id)';
    design.access = { ssh_keys: ["ssh-ed25519 AAAA {instance.index} ${x}"] };
    Object.assign(design.groups[1], { labels: numbered(AWKWARD), name: 'we"b ${x}' });
    const resources = await evaluate(await exportTo(design, format, "--allow-errors"));
    const worker = resources.find(({ values }) => values.name === `${design.name}-we"b \${x}` && values.scale_policy);
    const cloudInit = parse(worker.values.instance_template[0].metadata["user-data"]);
    assert.deepEqual(cloudInit.ssh_authorized_keys, ["ssh-ed25519 AAAA {{instance.index}} ${x}"]);
    const labels = parse(cloudInit.write_files[0].content)["node-label"].slice(0, AWKWARD.length);
    assert.deepEqual(
      labels,
      AWKWARD.map((text, index) => `k${index}=${text}`),
    );
  });
}

test("yaml and json read back through yamldecode and jsondecode", async () => {
  const design = await template("gke");
  design.groups[0].labels = numbered([...AWKWARD, ...YAML_WORDS]);
  design.groups[1].labels = Object.fromEntries(YAML_WORDS.slice(0, 4).map((word) => [word, word]));
  for (const format of ["yaml", "json"]) {
    const cwd = await exportTo(design, format, "--allow-errors");
    const expression = `base64encode(jsonencode(${format}decode(file("zonewright.${format}"))))`;
    const printed = await run("sh", ["-c", 'echo "$0" | tofu console', expression], { cwd });
    assert.deepEqual(JSON.parse(Buffer.from(JSON.parse(printed), "base64")), design);
    assert.deepEqual(parse(readFileSync(join(cwd, `zonewright.${format}`), "utf8"), { version: "1.1" }), design);
  }
});
