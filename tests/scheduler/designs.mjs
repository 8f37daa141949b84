// Small random designs: a target's production template with other groups.
import { readFileSync } from "node:fs";

import { templatesOf } from "../../scripts/targets.mjs";

const MAX_NODES = 12;
const EC2 = ["t3.medium", "t3.large", "m5.large", "c5.xlarge", "m6a.xlarge", "r5.large", "m7g.large", "g4dn.xlarge"];
const yandex = (cores, memory_gb) => ({ platform: "standard-v3", cores, memory_gb, core_fraction: 100 });

/** Besides the template's own. */
const MACHINES = {
  aks: ["Standard_D2s_v5", "Standard_F4s_v2", "Standard_E2s_v5"],
  aws: EC2,
  cce: ["s3.large.4", "s3.xlarge.2", "s3.2xlarge.2"],
  eks: ["t3.small", ...EC2],
  gke: ["e2-standard-2", "e2-highcpu-4", "n2-standard-2", "n2-standard-8"],
  rancher: EC2,
  yandex: [yandex(2, 4), yandex(2, 8), yandex(8, 16)],
  "yandex-managed": [yandex(2, 4), yandex(2, 8), yandex(8, 16)],
};

/**
 * One to three groups with 2 to 12 nodes. It may have errors, such as a count that the cloud cannot express.
 * Each group lists the zone that is lost first, so that it has the odd node, as the outage drill assumes.
 */
export function randomDesign(random, target, losesZone) {
  const file = new URL("production.json", templatesOf(target));
  const template = JSON.parse(readFileSync(file, "utf8"));
  const model = template.groups.find((group) => group.role === "worker");
  const zones = random.shuffled(model.zones);
  const masters = template.groups
    .filter((group) => group.role !== "worker" || group.name === "system")
    .map((group) => ({
      ...group,
      ...(group.role !== "worker" && { schedulable: random.chance(0.3) }),
      labels: { pool: group.name },
    }));
  const names = ["web", "data", "batch"].slice(0, random.integer(1, 3 - masters.length));
  const share = Math.floor(masters.reduce((left, group) => left - group.nodes, MAX_NODES) / names.length);

  const workers = names.map((name, position) => {
    const isMain = position === 0;
    const chosen = random.shuffled(zones).slice(0, random.pick(isMain ? [2, 3, 3, 3] : [1, 2, 3, 3]));
    const own = zones.filter((zone) => chosen.includes(zone));
    const nodes = random.integer(own.length, Math.min(share, 3 * own.length));
    const effect = random.pick(["NoSchedule", "NoSchedule", "NoExecute", "PreferNoSchedule"]);
    return {
      name,
      role: "worker",
      zones: own,
      nodes,
      ...(random.chance(0.5) && { autoscaling: { min: own.length, max: own.length * random.integer(3, 5) } }),
      machine: random.pick([model.machine, ...(MACHINES[target] ?? [])]),
      boot_disk: model.boot_disk,
      ...(model.data_disks && { data_disks: model.data_disks }),
      labels: { pool: name, generation: String(random.integer(1, 3)), ...(random.chance(0.4) && { disk: "fast" }) },
      ...(!isMain && random.chance(0.55) && { taints: [{ key: "dedicated", value: name, effect }] }),
    };
  });
  const lost = losesZone ? zones.find((zone) => workers.some((group) => group.zones.includes(zone))) : undefined;
  return { design: { ...template, groups: [...masters, ...workers] }, lost };
}
