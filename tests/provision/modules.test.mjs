// Every design of every target: both syntaxes are accepted, mean the same, and hold what was designed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { parse } from "yaml";
import {
  designed,
  designsOf,
  evaluate,
  exportTo,
  newFolder,
  ofType,
  readerOf,
  run,
  strings,
  targets,
} from "./harness.mjs";

const hasCloudInit = !spawnSync("cloud-init", ["--version"]).error;

/** Tokens and the ids of terraform_data are random, and the stand-ins derive ids from contents, tokens included. */
function comparable(resources) {
  const tokens = ofType(resources, "random_password").map(({ values }) => values.result);
  const text = JSON.stringify(resources.filter(({ type }) => !["random_password", "terraform_data"].includes(type)));
  const masked = tokens.reduce((all, token) => all.replaceAll(token, "TOKEN"), text);
  return JSON.parse(masked.replace(/-(id|arn)-[0-9a-f]{8}/g, "-$1"));
}

async function checkCloudInit(text) {
  const folder = newFolder();
  writeFileSync(join(folder, "user-data"), text);
  if (hasCloudInit) await run("cloud-init", ["schema", "--config-file", "user-data"], { cwd: folder });
  for (const file of parse(text).write_files ?? []) {
    if (!file.content.startsWith("#!")) continue;
    writeFileSync(join(folder, "script"), file.content);
    await run("shellcheck", ["script"], { cwd: folder });
  }
}

for (const target of targets) {
  const { groups, readable } = await readerOf(target);
  const designs = await designsOf(target);
  describe(target, () => {
    for (const [name, design] of Object.entries(designs)) {
      test(name, async () => {
        const evaluated = ["hcl", "tf-json"].map(async (format) => evaluate(await exportTo(design, format)));
        const [hcl, json] = (await Promise.all(evaluated)).map((resources) => resources && readable(resources));
        if (!hcl) return;
        assert.deepEqual(comparable(json), comparable(hcl));
        assert.deepEqual(groups(hcl, design), designed(design));
        for (const text of new Set(strings(hcl))) if (text.startsWith("#cloud-config")) await checkCloudInit(text);
      });
    }
  });
}
