// Reads a tfvars file with OpenTofu, through the variable declarations of a source module.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { newFolder, reference, run } from "./harness.mjs";

/** The variables of a formatted tfvars file, whose JSON twin gives the same and loses nothing in the reading. */
export async function readBothForms(sourceName, file, secrets = {}) {
  await run("tofu", ["fmt", "-check", "-diff", file]);
  const [hcl, json] = await Promise.all([file, `${file}.json`].map((form) => readVariables(sourceName, form, secrets)));
  assert.deepEqual(json, hcl);
  assertKept(JSON.parse(readFileSync(`${file}.json`, "utf8")), hcl, basename(file));
  return hcl;
}

/** Every variable's value. OpenTofu only warns of an undeclared one, and drops an unknown attribute. */
async function readVariables(sourceName, file, secrets) {
  const [cwd, env] = [newFolder(), { ...process.env, ...secrets }];
  const source = readFileSync(join(reference, "sources", sourceName), "utf8");
  // Only the declarations: some sources start with their own file name, and one has a provider and outputs too.
  const declarations = source.slice(source.search(/^variable /m)).split(/^output /m)[0];
  writeFileSync(join(cwd, "variables.tf"), declarations);
  const printed = await run("tofu", ["plan", "-input=false", "-no-color", `-var-file=${file}`, "-out=plan"], {
    cwd,
    env,
  });
  assert.doesNotMatch(printed, /Warning/);
  const { variables } = JSON.parse(await run("tofu", ["show", "-json", "plan"], { cwd, env }));
  const all = `base64encode(jsonencode({${Object.keys(variables).map((name) => `${name} = var.${name}`)}}))`;
  const encoded = await run("sh", ["-c", 'echo "$0" | tofu console -var-file="$1"', all, file], { cwd, env });
  return JSON.parse(Buffer.from(JSON.parse(encoded), "base64"));
}

function assertKept(written, read, path) {
  if (!written || typeof written !== "object") return assert.equal(read, written, path);
  for (const [key, value] of Object.entries(written)) assertKept(value, read?.[key], `${path}.${key}`);
}
