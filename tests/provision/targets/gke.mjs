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

const [CLUSTER, POOL] = ["google_container_cluster", "google_container_node_pool"];
const REPLACES = "The block is not computed, and forces a new pool.";

export const takesEffectWhenOmitted = {
  [`${CLUSTER}.master_authorized_networks_config.cidr_blocks`]: "Not computed, and its parent is always written.",
  [`${CLUSTER}.maintenance_policy.maintenance_exclusion`]: "expandMaintenancePolicy clears them while a window stays.",
  [`${POOL}.autoscaling`]: "Not computed; the update sends Enabled: false.",
  [`${POOL}.upgrade_settings.blue_green_settings`]: "The strategy goes back to its default, SURGE, which ignores them.",
  [`${POOL}.initial_node_count`]: "It only sizes a new pool, and node_count takes over.",
  [`${POOL}.version`]: "Only for a pool at the cluster's own version, which has nothing to undo. Others are manual.",
  [`${POOL}.node_config.guest_accelerator`]: "Only for GPUs that are built in, and so stay. N1 gets count = 0.",
  [`${POOL}.node_config.guest_accelerator.gpu_driver_installation_config`]: "Its parent's count = 0 forces a new pool.",
  [`${POOL}.node_config.ephemeral_storage_local_ssd_config`]: REPLACES,
  [`${POOL}.node_config.sandbox_config`]: REPLACES,
  [`${POOL}.node_config.reservation_affinity`]: REPLACES,
  [`${POOL}.node_config.gvnic`]: "Not computed; the update sends Enabled: false.",
  [`${POOL}.node_config.taint`]: "Not computed; the update sends an empty list.",
};
