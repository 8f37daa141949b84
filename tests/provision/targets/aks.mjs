import { nameOf, ofType } from "../harness.mjs";

/** The default pool is a part of the cluster, and a group with equal limits has a pool at `<id>_<zone>` for each zone. */
export function groups(resources, design) {
  const inside = ofType(resources, "azurerm_kubernetes_cluster").map(({ values }) => values.default_node_pool[0]);
  const apart = ofType(resources, "azurerm_kubernetes_cluster_node_pool");
  const pools = [...inside.map((pool) => [pool.name, pool]), ...apart.map((r) => [nameOf(r).split("_")[0], r.values])];
  const rows = {};
  for (const [id, pool] of pools) {
    const row = (rows[id] ??= { nodes: 0, min: 0, max: 0, zones: [] });
    row.nodes += pool.node_count;
    row.min += pool.auto_scaling_enabled ? pool.min_count : pool.node_count;
    row.max += pool.auto_scaling_enabled ? pool.max_count : pool.node_count;
    // A design may also say so with an empty list.
    const isEmpty = design.groups.some((group) => (group.id ?? group.name) === id && group.zones.length === 0);
    row.zones = [...row.zones, ...(pool.zones?.length || isEmpty ? (pool.zones ?? []) : ["nonzonal"])].sort();
    row.machine = pool.vm_size;
    row.spot = pool.priority === "Spot";
    row.disks = [`${pool.os_disk_size_gb} GB ${pool.os_disk_type}`];
  }
  return rows;
}

export const takesEffectWhenOmitted = {
  "azurerm_kubernetes_cluster.api_server_access_profile": "Left out only for a private API, which is a new cluster.",
  "azurerm_kubernetes_cluster.linux_profile": "Not computed, and its user's name forces a new cluster.",
};
