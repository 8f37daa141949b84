import { nameOf, ofType } from "../harness.mjs";

export function groups(resources) {
  const row = (pool) => {
    const [zones, [node], [limits]] = [pool.node_locations, pool.node_config, pool.autoscaling];
    const nodes = (pool.node_count ?? pool.initial_node_count) * zones.length;
    return {
      nodes,
      min: limits ? (limits.total_min_node_count ?? limits.min_node_count * zones.length) : nodes,
      max: limits ? (limits.total_max_node_count ?? limits.max_node_count * zones.length) : nodes,
      zones,
      machine: node.machine_type,
      spot: node.spot ?? false,
      disks: [`${node.disk_size_gb} GB ${node.disk_type}`],
    };
  };
  return Object.fromEntries(ofType(resources, "google_container_node_pool").map((r) => [nameOf(r), row(r.values)]));
}
