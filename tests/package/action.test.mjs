// Runs the GitHub Action's last step as a runner would, on the example.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

import { parse } from "yaml";

const action = parse(readFileSync("action.yml", "utf8"));
const step = action.runs.steps.find(({ id }) => id === "check");

function runner(t) {
  const cwd = mkdtempSync(join(tmpdir(), "zonewright-action-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, "zonewright/bin"), { recursive: true });
  symlinkSync(resolve("target/debug/zonewright"), join(cwd, "zonewright/bin/zonewright"));
  cpSync("examples/ci/clusters", join(cwd, "my clusters"), { recursive: true });
  const run = (inputs) => {
    const input = (text) =>
      text.replace(/\${{ inputs\.(\S+) }}/, (_, name) => inputs[name] ?? action.inputs[name].default);
    const given = Object.fromEntries(Object.entries(step.env).map(([name, text]) => [name, input(text)]));
    const env = { PATH: process.env.PATH, RUNNER_TEMP: cwd, GITHUB_PATH: join(cwd, "path"), ...given };
    return spawnSync("bash", ["-eo", "pipefail", "-c", step.run], { cwd, env, encoding: "utf8" });
  };
  return { cwd, run };
}

test("the action passes the example, and annotates a breach", (t) => {
  const { cwd, run } = runner(t);
  const files = "my clusters/prod*.yaml\nmy clusters/staging.yaml\n";
  const inputs = { files, policy: "my clusters/policy.yaml", connected: "true" };
  assert.equal(run(inputs).status, 0);
  writeFileSync(join(cwd, inputs.policy), "zonewright-policy: 1\nrules: [{code: place, field: region, allow: moon}]\n");
  const { status, stdout } = run(inputs);
  assert.equal(status, 1);
  assert.match(stdout, /^::error file=my clusters\/.*title=place::/m);
});

test("the action never passes on a glob without a match, or on a misspelt flag", (t) => {
  const { run } = runner(t);
  assert.equal(run({ files: "elsewhere/*.yaml" }).status, 2);
  assert.equal(run({ files: "my clusters/staging.yaml", "deny-warnings": "yes" }).status, 2);
});
