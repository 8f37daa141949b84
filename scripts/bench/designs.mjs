// Generated input for the benchmarks: designs of any size, and Terraform to import.
import { readFileSync } from "node:fs";

import { templatesOf } from "../targets.mjs";

/** @typedef {{name: string, role: string, zones: string[], nodes: number} & Record<string, unknown>} Group */
/** @typedef {{groups: Group[]} & Record<string, unknown>} Design */

const NETWORK = { cidr: "10.0.0.0/16", pods: "10.128.0.0/9", services: "10.43.0.0/20" };

/**
 * What each production template needs to hold thousands of nodes.
 * @type {Record<string, object>}
 */
const ROOM = {
  aks: { network: NETWORK },
  aws: { network: NETWORK },
  cce: { network: NETWORK, options: { cluster_size: "xlarge" } },
  eks: {},
  gke: { network: NETWORK },
  rancher: { network: NETWORK },
  yandex: { network: NETWORK },
  "yandex-managed": { network: NETWORK },
};

/**
 * An error-free design: the target's production template, with its workers in groups of one zone each.
 * @param {string} target
 * @param {number} groups how many there are in all, the masters' or system group included
 * @param {number} nodes how many there are in all, at least one for each worker group
 * @returns {Design}
 */
export function withGroups(target, groups, nodes) {
  if (!ROOM[target]) throw new Error(`Say in ROOM what a large design on ${target} needs.`);
  const file = new URL("production.json", templatesOf(target));
  /** @type {Design} */
  const template = JSON.parse(readFileSync(file, "utf8"));
  const masters = template.groups.filter((group) => group.role !== "worker" || group.name === "system");
  const [model] = template.groups.filter((group) => group.role === "worker");
  const count = groups - masters.length;
  const left = masters.reduce((rest, group) => rest - group.nodes, nodes);
  const workers = Array.from({ length: count }, (_, n) => ({
    name: `pool${n}x`,
    role: "worker",
    zones: [model.zones[n % model.zones.length]],
    nodes: Math.floor(left / count) + (n < left % count ? 1 : 0),
    machine: model.machine,
    boot_disk: model.boot_disk,
    ...(model.data_disks ? { data_disks: model.data_disks } : {}),
    labels: { tier: `tier-${n}` },
  }));
  return structuredClone({ ...template, ...ROOM[target], groups: [...masters, ...workers] });
}

/**
 * A GKE cluster whose pools each take 25 lines, and go through a variable, a local and a dynamic block.
 * @param {number} lines
 * @returns {string}
 */
export function configuration(lines) {
  /** @type {(n: number) => string} */
  const pool = (n) => `
variable "size_${n}" { default = 2 }
locals {
  pool_${n} = { for key, value in merge(local.base, { tier = "t${n}" }) : key => lower(value) }
}
resource "google_container_node_pool" "pool_${n}" {
  name           = format("pool%dx", ${n})
  cluster        = google_container_cluster.main.id
  node_locations = [for zone in ["b", "c"] : "\${local.region}-\${zone}"]
  node_count     = var.size_${n}

  node_config {
    machine_type = "e2-standard-4"
    labels       = local.pool_${n}

    dynamic "taint" {
      for_each = toset(["a", "b"])
      content {
        key    = taint.value
        value  = "true"
        effect = "NO_SCHEDULE"
      }
    }
  }
}
`;
  const cluster = `locals {
  region = "europe-west1"
  base   = { team = "SHOP" }
}
resource "google_container_cluster" "main" {
  name                     = "shop"
  location                 = local.region
  remove_default_node_pool = true
}`;
  return cluster + Array.from({ length: lines / 25 }, (_, n) => pool(n)).join("");
}

/**
 * A small cluster beside a map that is written out, and then copied key by key.
 * @param {number} keys
 * @returns {string}
 */
export function longMap(keys) {
  const entries = Array.from({ length: keys }, (_, n) => `    k${n} = "v${n}"\n`).join("");
  return `${configuration(25)}
locals {
  m = {\n${entries}  }
}
resource "terraform_data" "copy" {
  input = length({ for k, v in local.m : k => local.m[k] })
}
`;
}

/**
 * The state of a GKE cluster.
 * @param {number} pools
 * @returns {string}
 */
export function state(pools) {
  /** @type {(type: string, name: string, attributes: object) => object} */
  const resource = (type, name, attributes) => ({
    mode: "managed",
    type,
    name,
    instances: [{ attributes: { name, location: "europe-west1", ...attributes } }],
  });
  const settings = {
    node_locations: ["europe-west1-b"],
    node_count: 2,
    node_config: [{ machine_type: "e2-standard-4" }],
  };
  const resources = [
    resource("google_container_cluster", "shop", { remove_default_node_pool: true }),
    ...Array.from({ length: pools }, (_, n) =>
      resource("google_container_node_pool", `pool${n}x`, { cluster: "shop", ...settings }),
    ),
  ];
  return JSON.stringify({ version: 4, terraform_version: "1.9.0", serial: 1, lineage: "a", resources }, null, 2);
}
