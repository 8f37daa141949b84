// Makes the scenario of a target and a seed, and puts it to `zonewright fit` and to the real scheduler.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { randomDesign } from "./designs.mjs";
import { randomManifests } from "./manifests.mjs";
import { ZONE, labelOf, objectsIn, sum } from "./nodes.mjs";
import { seeded } from "./random.mjs";
import { askRealScheduler } from "./real.mjs";

export const ZONEWRIGHT = resolve(process.env.ZONEWRIGHT ?? "target/release/zonewright");

/** Exit status 1 is an answer too: the design has errors, or pods stay pending. */
function zonewright(cwd, ...args) {
  return new Promise((resolve, reject) =>
    execFile(ZONEWRIGHT, args, { cwd }, (error, stdout) =>
      error && error.code !== 1 ? reject(error) : resolve({ stdout, isFine: !error }),
    ),
  );
}

async function platformOf(folder, file) {
  return objectsIn((await zonewright(folder, "fit", file, "--format", "kubernetes")).stdout);
}

/** A zone as its nodes' label spells it: Azure's zone `1` is `westeurope-1` there. */
function labelled(zone, platform) {
  const labels = platform.filter(({ kind }) => kind === "Node").map((node) => labelOf(node, ZONE));
  return zone && labels.find((label) => label === zone || label.endsWith(`-${zone}`));
}

/**
 * A Deployment that tolerates every NoSchedule taint keeps being put on lost nodes, and never settles. `fit` does not
 * model that, so here it tolerates only the taints that the nodes have of their own.
 */
function keptOffLostNodes(platform) {
  const objects = structuredClone(platform);
  const taints = objects.flatMap((item) => item.spec?.taints ?? []).filter(({ effect }) => effect === "NoSchedule");
  const own = [...new Set(taints.map(({ key }) => key))].map((key) => ({
    key,
    operator: "Exists",
    effect: "NoSchedule",
  }));
  for (const pod of objects.filter(({ kind }) => kind === "Deployment").map(({ spec }) => spec.template.spec)) {
    pod.tolerations &&= pod.tolerations.flatMap((it) => (!it.key && it.effect === "NoSchedule" ? own : [it]));
  }
  return objects;
}

/** Writes design.json and manifests.json to `folder`. An even seed loses a zone. */
export async function generate(target, seed, folder) {
  const random = seeded(`${target} ${seed}`);
  const save = (name, value) => writeFileSync(join(folder, name), JSON.stringify(value, null, 1));
  mkdirSync(folder, { recursive: true });
  for (let tried = 0; tried < 100; tried++) {
    const { design, lost } = randomDesign(random, target, seed % 2 === 0);
    save("design.json", design);
    if (!(await zonewright(folder, "check", "design.json")).isFine) continue;
    const platform = await platformOf(folder, "design.json");
    const manifests = randomManifests(random, platform, labelled(lost, platform));
    save("manifests.json", { apiVersion: "v1", kind: "List", items: manifests });
    return { folder, lost, design, platform, manifests };
  }
  throw new Error(`Every design for ${target} has errors; see ${folder}.`);
}

const outcomeOf = ({ verdict, pending }) => ({
  verdict,
  pending: Object.fromEntries(pending.map(({ workload, pods }) => [workload, pods])),
});

export async function askZonewright({ folder }) {
  const args = ["fit", "design.json", "--workloads", "manifests.json", "--format", "json"];
  return JSON.parse((await zonewright(folder, ...args)).stdout);
}

const nodesIn = (stage) => sum(Object.values(stage.nodes));

/** The budgets that each side says allow no eviction. One whose pods have nowhere to go blocks for another reason. */
function budgetsOf(fit, real) {
  const stranded = fit.drains.flatMap((drain) => drain.stranded).map(({ workload }) => workload.replace(/\/.*\//, "/"));
  const listed = (names) => [...new Set(names)].filter((name) => !stranded.includes(name)).sort();
  return { ours: listed(fit.drains.flatMap((drain) => drain.blocked_by)), real: listed(real.blocked) };
}

/** Both answers for the design's own nodes. Budgets are compared where every pod runs and every zone is up. */
export async function compareNow({ folder, lost, platform, manifests }, fit, cache) {
  const { now } = lost ? fit.outages.find(({ zone }) => zone === lost) : fit;
  const label = labelled(lost, platform);
  const up = platform.filter((item) => item.kind === "Node" && labelOf(item, ZONE) !== label);
  assert.equal(nodesIn(now), up.length, `${folder}: the two were given different nodes`);
  const objects = [...(lost ? keptOffLostNodes(platform) : platform), ...manifests];
  const real = await askRealScheduler(objects, { file: join(folder, "now.json"), lost: label, cache });
  const allRun = !lost && now.pending.length === 0 && Object.keys(real.pending).length === 0;
  const hasBudgets = manifests.some(({ kind }) => kind === "PodDisruptionBudget");
  return { ours: outcomeOf(now), real, budgets: allRun && hasBudgets ? budgetsOf(fit, real) : undefined };
}

/** Both answers for the node counts that `fit` grows to, with every zone up; undefined where it adds no node. */
export async function compareScaled({ folder, lost, design, platform, manifests }, { now, scaled }, cache) {
  if (lost || nodesIn(scaled) === nodesIn(now)) return undefined;
  const groups = design.groups.map((group) => ({ ...group, nodes: scaled.nodes[group.name] }));
  writeFileSync(join(folder, "grown.json"), JSON.stringify({ ...design, groups }, null, 1));
  const nodes = (await platformOf(folder, "grown.json")).filter(({ kind }) => kind === "Node");
  const objects = [...nodes, ...platform.filter(({ kind }) => kind !== "Node"), ...manifests];
  const real = await askRealScheduler(objects, { file: join(folder, "scaled.json"), cache });
  return { ours: outcomeOf(scaled), real };
}
