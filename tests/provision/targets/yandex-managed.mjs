import { nameOf, ofType } from "../harness.mjs";

/** A group is a node group for each zone, at `<id>_<zone>`. An adopted one is one for all its zones, at `<id>`. */
export function groups(resources) {
  const rows = {};
  for (const resource of ofType(resources, "yandex_kubernetes_node_group")) {
    const { instance_template, scale_policy, allocation_policy } = resource.values;
    const [[vm], [scale], [{ location }]] = [instance_template, scale_policy, allocation_policy];
    const [[fixed], [auto], [shape]] = [scale.fixed_scale, scale.auto_scale, vm.resources];
    const row = (rows[nameOf(resource).split("_")[0]] ??= { nodes: 0, min: 0, max: 0, zones: [] });
    row.nodes += fixed?.size ?? auto.initial;
    row.min += fixed?.size ?? auto.min;
    row.max += fixed?.size ?? auto.max;
    row.zones = [...row.zones, ...location.map(({ zone }) => zone)].sort();
    const { cores, memory: memory_gb, core_fraction } = shape;
    row.machine = { platform: vm.platform_id, cores, memory_gb, core_fraction };
    row.spot = vm.scheduling_policy[0].preemptible;
    row.disks = vm.boot_disk.map((disk) => `${disk.size} GB ${disk.type}`);
  }
  return rows;
}

const FORCES_NEW = "Not computed, and it forces a new resource.";

export const takesEffectWhenOmitted = {
  "yandex_kubernetes_node_group.scale_policy.auto_scale": FORCES_NEW,
  "yandex_kubernetes_cluster.kms_provider": FORCES_NEW,
  "yandex_kubernetes_cluster.network_implementation": FORCES_NEW,
};
