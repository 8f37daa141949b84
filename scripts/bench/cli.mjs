// Times the release CLI on generated input. Arguments choose among: tofu, groups, edits, import, refusals, memory.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { targetsOfCli } from "../targets.mjs";
import { configuration, longMap, state, withGroups } from "./designs.mjs";
import { report } from "./measure.mjs";
import { COSTLY, OVERSIZED } from "./oversized.mjs";
import { ZONEWRIGHT, memory, run, times } from "./process.mjs";

/** @typedef {import("./process.mjs").Command} Command */

const RUNS = 9;
const TARGETS = targetsOfCli(ZONEWRIGHT);
const scratch = mkdtempSync(join(tmpdir(), "zonewright-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @type {(name: string, text: string) => string} */
function folderWith(name, text) {
  const folder = mkdtempSync(join(scratch, "case-"));
  writeFileSync(join(folder, name), text);
  return folder;
}

/** @type {(target: string, groups: number) => {check: Command, export: Command}} */
function commandsFor(target, groups) {
  const cwd = folderWith("design.json", JSON.stringify(withGroups(target, groups, 2 * groups), null, 2));
  // Into a folder that is up to date, an export would write nothing.
  const prepare = () => rmSync(join(cwd, "out"), { recursive: true, force: true });
  return {
    // AKS takes only 100 pools.
    check: { words: [ZONEWRIGHT, "check", "design.json"], cwd, status: Number(target === "aks" && groups > 100) },
    export: { words: [ZONEWRIGHT, "export", "design.json", "--out", "out", "--allow-errors"], cwd, prepare },
  };
}

function besideTofu() {
  for (const target of TARGETS) {
    const own = commandsFor(target, 5);
    run({ words: [ZONEWRIGHT, "export", "design.json", "--out", "module"], cwd: own.check.cwd });
    const cwd = join(own.check.cwd, "module");
    try {
      run({ words: ["tofu", "init", "-backend=false", "-input=false"], cwd });
    } catch {
      console.log(`skipped ${target}: tofu init failed, as it does when it cannot download the provider`);
      continue;
    }
    const [tofu, ...ours] = times([{ words: ["tofu", "validate"], cwd }, own.check, own.export], 5);
    for (const [index, name] of ["check", "export"].entries()) {
      const ratio = tofu / ours[index];
      const figure = `${ours[index].toFixed(1)} ms against ${tofu.toFixed(0)} ms, ${ratio.toFixed(0)} times faster`;
      report(`${name} beside tofu validate, ${target}`, figure, "at least 50 times", ratio >= 50);
    }
  }
}

/**
 * @param {string} measure
 * @param {Command[]} commands each with ten times the input of the one before
 */
function growth(measure, commands) {
  for (const [unit, figures] of Object.entries({ ms: times(commands, RUNS), MB: commands.map(memory) })) {
    const worst = Math.max(...figures.slice(1).map((figure, index) => figure / figures[index]));
    const figure = `${figures.map((each) => each.toFixed(1)).join(", ")} ${unit}; up to ${worst.toFixed(1)} times`;
    report(measure, figure, "at most 12 times", worst <= 12);
  }
}

function moreGroups() {
  for (const target of TARGETS) {
    const sizes = [10, 100, 1_000].map((groups) => commandsFor(target, groups));
    for (const name of /** @type {const} */ (["check", "export"])) {
      const commands = sizes.map((size) => size[name]);
      growth(`${name}, 10, 100 and 1,000 groups, ${target}`, commands);
    }
  }
}

/**
 * Commands that do something for each group, by what they measure. Each gets a design, and gives its words and files.
 * @type {Record<string, (design: import("./designs.mjs").Design) => [string, Record<string, object>]>}
 */
const FOR_EACH_GROUP = {
  "check --fix, with a fix in each group": (design) => {
    const groups = design.groups.map((group) => ({ ...group, zones: [...group.zones, ...group.zones] }));
    return ["check --fix design.json", { "design.json": { ...design, groups } }];
  },
  "convert, with each group to mend": (design) => {
    const groups = design.groups.map((group) => ({ ...group, max_pods: 256 }));
    return ["convert design.json --to eks", { "design.json": { ...design, groups } }];
  },
  "fit, with a workload for each group": (design) => {
    const workloads = design.groups.map(({ name }) => ({ name, replicas: 4, requests: { cpu: "100m" } }));
    return ["fit design.json", { "design.json": { ...design, workloads } }];
  },
  "check, with each group overridden through extends": (design) => {
    const groups = design.groups.map(({ name }) => ({ name, nodes: 3 }));
    return ["check top.json", { "base.json": design, "top.json": { zonewright: 1, extends: "base.json", groups } }];
  },
};

function moreEdits() {
  for (const [measure, make] of Object.entries(FOR_EACH_GROUP)) {
    const commands = [10, 100, 1_000].map((groups) => {
      const [[line, files], cwd] = [make(withGroups("gke", groups, 2 * groups)), mkdtempSync(join(scratch, "case-"))];
      const prepare = () => {
        for (const [name, value] of Object.entries(files))
          writeFileSync(join(cwd, name), JSON.stringify(value, null, 2));
      };
      return { words: [ZONEWRIGHT, ...line.split(" ")], cwd, prepare };
    });
    growth(`${measure}, 10, 100 and 1,000 groups`, commands);
  }
}

function moreTerraform() {
  /** @type {[string, string, (size: number) => string, number][]} */
  const inputs = [
    ["100, 1,000 and 10,000 lines", "main.tf", configuration, 100],
    ["a map of 500, 5,000 and 50,000 keys", "main.tf", longMap, 500],
    ["a state of 10, 100 and 1,000 pools", "state.tfstate", state, 10],
  ];
  for (const [measure, name, text, least] of inputs) {
    const folders = [1, 10, 100].map((times) => folderWith(name, text(least * times)));
    const commands = folders.map((cwd) => ({ words: [ZONEWRIGHT, "import", name], cwd }));
    growth(`import, ${measure}`, commands);
  }
}

function mostMemory() {
  for (const [measure, line, name, text, status] of COSTLY) {
    const mb = memory({ words: [ZONEWRIGHT, ...line.split(" ")], cwd: folderWith(name, text()), status });
    report(measure, `${mb.toFixed(0)} MB${status === 2 ? ", refused" : ""}`, "under 256 MB", mb < 256);
  }
}

function refusals() {
  for (const [name, cause, text] of OVERSIZED) {
    const command = { words: [ZONEWRIGHT, "check", "input"], cwd: folderWith("input", text()), status: 2 };
    const { stderr } = run(command);
    if (!stderr.includes(cause)) throw new Error(`${name} is refused for another cause: ${stderr}`);
    const [[ms], mb] = [times([command], RUNS), memory(command)];
    report(
      `refusing ${name}`,
      `${ms.toFixed(0)} ms, ${mb.toFixed(0)} MB`,
      "under 1 s and 256 MB",
      ms < 1e3 && mb < 256,
    );
  }
}

const chosen = process.argv.slice(2);
const parts = {
  tofu: besideTofu,
  groups: moreGroups,
  edits: moreEdits,
  import: moreTerraform,
  refusals,
  memory: mostMemory,
};
for (const [name, part] of Object.entries(parts)) {
  if (chosen.length === 0 || chosen.includes(name)) part();
}
