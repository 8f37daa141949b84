import { nameOf, ofType, sum } from "../harness.mjs";

/** What moto lacks, in the form that `startMoto` takes. */
export const motoGaps = {
  // It has no add-ons, access entries or pod identity, and makes no scaling group behind a node group.
  notServed: {
    aws_eks_addon: "count = 0\naddon_version = null",
    aws_eks_addon_version: "count = 0",
    terraform_data: "count = 0\ninput = null",
    aws_eks_access_entry: "for_each = {}",
    aws_eks_access_policy_association: "for_each = {}",
    aws_eks_pod_identity_association: "count = 0",
    aws_autoscaling_group_tag: "for_each = {}",
  },
  // It forgets these, and invents `remote_access`.
  notKept: {
    aws_eks_cluster: ["access_config", "deletion_protection"],
    aws_eks_node_group: ["node_repair_config", "remote_access", "update_config"],
    // It makes no cluster security group, so one of the ids is empty.
    aws_launch_template: ["vpc_security_group_ids"],
  },
};

/** From the provider's source. */
export const takesEffectWhenOmitted = {
  "aws_eks_cluster.encryption_config": "Taking it away replaces the cluster.",
  "aws_eks_cluster.vpc_config.public_access_cidrs": "It is omitted only with endpoint_public_access = false.",
  "aws_launch_template.placement": "It is not computed, and each new version is sent whole.",
  "aws_eks_node_group.taint": "It is not computed, and an update removes the taints that are gone.",
  "aws_eks_node_group.ami_type": "Only an adopted group without its record omits it, and that is to keep what runs.",
  "aws_eks_node_group.launch_template": "The export then sets disk_size, which replaces the group.",
};

/** A group is a node group for each zone, at `<id>_<zone>`, and one launch template. */
export function groups(resources, design) {
  const scaled = ofType(resources, "aws_autoscaling_group_tag")
    .filter(({ values: { tag } }) => tag[0].key === "zonewright/autoscaled" && tag[0].value === "true")
    .map(nameOf);
  const row = (template) => {
    const pools = ofType(resources, "aws_eks_node_group").filter((r) => nameOf(r).startsWith(`${nameOf(template)}_`));
    const sizes = (pool) => pool.values.scaling_config[0];
    // EKS wants a maximum of 1 even where nothing may scale.
    const max = (pool) => (scaled.includes(nameOf(pool)) || sizes(pool).max_size > 1 ? "max_size" : "desired_size");
    const zone = (pool) => {
      const subnet = ofType(resources, "aws_subnet").find(({ values }) => values.id === pool.values.subnet_ids[0]);
      return subnet?.values.availability_zone ?? nameOf(pool).split("_")[1];
    };
    // Bottlerocket's first volume holds only its system.
    const ofSystem = pools.some(({ values }) => values.ami_type.startsWith("BOTTLEROCKET")) ? 1 : 0;
    const disks = template.values.block_device_mappings.slice(ofSystem).map(({ ebs }) => ebs[0]);
    return {
      nodes: sum(pools.map((pool) => sizes(pool).desired_size)),
      min: sum(pools.map((pool) => sizes(pool).min_size)),
      max: sum(pools.map((pool) => sizes(pool)[max(pool)])),
      zones: pools.map(zone).sort(),
      machine: [...new Set(pools.map(({ values }) => values.instance_types[0]))].join(),
      spot: pools.every(({ values }) => values.capacity_type === "SPOT"),
      disks: disks.map((disk) => `${disk.volume_size} GB ${disk.volume_type}`),
    };
  };
  const own = ofType(resources, "aws_launch_template").map((r) => [nameOf(r), row(r)]);
  const adopted = design.groups.filter((group) => group.options?.adopted_name);
  return Object.fromEntries([...own, ...adopted.map((group) => [group.name, adoptedRow(resources, design, group)])]);
}

/** One node group for all zones. Its disk is in a launch template that the export does not hold, or has no type. */
function adoptedRow(resources, design, { options, boot_disk }) {
  const pools = ofType(resources, "aws_eks_node_group").map(({ values }) => values);
  const pool = pools.find((each) => each.node_group_name === options.adopted_name);
  const [sizes] = pool.scaling_config;
  const zones = Object.entries(design.network.subnets).filter(([, { id }]) => pool.subnet_ids.includes(id));
  return {
    nodes: sizes.desired_size,
    min: sizes.min_size,
    max: sizes.max_size,
    zones: zones.map(([zone]) => zone).sort(),
    machine: pool.instance_types.join(),
    spot: pool.capacity_type === "SPOT",
    disks: [`${options.adopted_template ? boot_disk.size_gb : pool.disk_size} GB ${boot_disk.type}`],
  };
}
