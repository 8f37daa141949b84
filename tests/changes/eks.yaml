# Edits to the first template, and their impacts. src/diff/tests.rs gives the form.
- { set: { groups.0.options.ami_type: AL2023_x86_64_STANDARD }, is: [] }
- { set: { groups.0.machine: m5.4xlarge, groups.0.labels.tier: a }, is: [replace-group, in-place] }
- { before: { groups.0.zones: [a, b], groups.0.nodes: 5, groups.0.autoscaling: null }, set: { groups.0.zones: [b, a] }, is: [in-place] }
- { before: { kubernetes: "1.35" }, set: { kubernetes: "1.36", groups.0.kubernetes: "1.35" }, is: [rolling] }
- { set: { options.secrets_kms_key: key }, is: [in-place] }

# Limits that can exclude the running size. Each zone of the first group runs 1 to 4 nodes, and starts with 2.
- { set: { groups.0.autoscaling.min: 4 }, is: [manual], says: "minSize=MIN,maxSize=MAX,desiredSize=N" }
- { set: { groups.0.autoscaling.max: 11 }, is: [manual] }
- { set: { groups.0.autoscaling.min: 2, groups.0.autoscaling.max: 13 }, is: [in-place, in-place] }
- { set: { groups.0.autoscaling.min: 4, groups.0.autoscaling.max: 13 }, is: [manual, manual] }
- { before: { groups.0.nodes: 3 }, set: { groups.0.nodes: 6, groups.0.autoscaling.min: 6 }, is: [manual, manual] }
- { set: { groups.0.nodes: 9 }, is: [in-place], says: only the starting size }
- { set: { groups.0.autoscaling.min: 6, groups.0.machine: m5.xlarge }, is: [replace-group, in-place] }
- { before: &disks { groups.0.data_disks: [{ size_gb: 9 }] }, set: { groups.0.autoscaling.max: 9 }, is: [manual], loses: true }
- { before: *disks, set: { groups.0.autoscaling.min: 6 }, is: [manual] }
# A zone whose share is nothing has its size written.
- { before: { groups.1.nodes: 1, groups.1.autoscaling.max: 2 }, set: { groups.1.autoscaling.max: 1 }, is: [in-place], says: surplus }

# Zones share the limits out anew.
- { before: { groups.0.zones: [a, b] }, set: { groups.0.zones: [a, b, c] }, is: [manual] }
- { before: { groups.0.zones: [a, b] }, set: { groups.0.zones: [b, a] }, is: [manual] }
- { before: { groups.0.zones: [a, b] }, set: { groups.0.zones: [a, b, c], groups.0.autoscaling.max: 18 }, is: [in-place, in-place] }
- { before: { groups.0.zones: [a, b, c] }, set: { groups.0.zones: [a, b] }, is: [remove], says: update-nodegroup-config }
- { before: { groups.0.zones: [a, b, c], groups.0.nodes: 3 }, set: { groups.0.zones: [a, b] }, is: [manual], says: deleted }
- { before: { groups.1.zones: [a, b], groups.1.nodes: 0, groups.1.data_disks: [{ size_gb: 9 }] }, set: { groups.1.zones: [a] }, is: [remove], loses: true }

# From fixed to autoscaled, and back.
- { before: &fixed { groups.0.autoscaling: null }, set: { groups.0.autoscaling: { min: 6, max: 6 } }, is: [in-place], says: autoscaler_command }
- { before: *fixed, set: { groups.0.nodes: 9, groups.0.autoscaling: { min: 7, max: 12 } }, is: [manual, manual] }
- { before: *fixed, set: { groups.0.nodes: 3, groups.0.autoscaling: { min: 3, max: 5 } }, is: [manual, manual] }
- { before: *fixed, set: { groups.0.nodes: 3 }, is: [in-place], says: disruption budgets }
- { before: *disks, set: *fixed, is: [in-place], loses: true, says: disruption budgets }
- { before: *disks, set: { groups.0.autoscaling: null, groups.0.nodes: 12 }, is: [in-place, in-place] }

# A disk's speed cannot be left out again.
- { before: &fast { groups.0.boot_disk.iops: 4000 }, set: { groups.0.boot_disk.iops: null }, is: [manual], says: iops 3000 }
- { before: *fast, set: { groups.0.boot_disk.iops: 3000 }, is: [rolling] }
- { before: { groups.0.data_disks: [{ size_gb: 9, throughput_mibps: 200 }] }, set: *disks, is: [manual], loses: true }

# A group that is held behind the cluster.
- { before: &held { groups.0.kubernetes: "1.35" }, set: { groups.0.boot_disk.size_gb: 90 }, is: [manual], says: held group }
- { before: *held, set: { access.ssh_keys: [key] }, is: [manual] }
- { before: *held, set: { groups.0.boot_disk.size_gb: 90, groups.0.kubernetes: "1.36" }, is: [rolling, rolling] }
- { before: *held, set: { groups.0.spot: true }, is: [replace-group], says: held behind }
- { before: { kubernetes: "1.35", groups.0.kubernetes: "1.34" }, set: { kubernetes: "1.36" }, is: [manual] }

# The cluster and its add-ons.
- { before: &key { options.secrets_kms_key: key }, set: { options.secrets_kms_key: other }, is: [refused] }
- { before: *key, set: { options.secrets_kms_key: null }, is: [replace-cluster], loses: true, says: its name is taken }
- { set: { options.network_policy: true }, is: [in-place] }
- { before: { options.network_policy: true }, set: { options.network_policy: false }, is: [manual], says: NetworkPolicy }
- { set: { options.default_storage_class: false }, is: [manual], says: delete storageclass }
- { before: { options.ebs_csi: false }, set: { options.default_storage_class: false }, is: [] }
- { before: { options.default_storage_class: false }, set: { options.ebs_csi: false }, is: [in-place], says: no pod can attach }
- { before: { kubernetes: "1.35", options.addon_versions.coredns: v1 }, set: { kubernetes: "1.36" }, is: [rolling], says: addon_versions }

# A cluster that exists already, and a group that was adopted.
- { before: { existing_cluster: shop }, set: { network.services: 172.21.0.0/16 }, is: [in-place], says: nothing changes }
- { before: &adopted { existing_cluster: shop, groups.0.options: { adopted_name: web } }, set: { groups.0.zones: [a] }, is: [replace-group] }
- { before: *adopted, set: { groups.0.boot_disk.size_gb: 99 }, is: [replace-group], says: Add a new group }
- { before: *adopted, set: { groups.0.id: other }, is: [in-place] }
- { before: *adopted, set: { groups.0.autoscaling.max: 11 }, is: [manual] }
- { before: { existing_cluster: shop, groups.0.options: { adopted_name: web, adopted_template: lt-0a } }, set: { groups.0.boot_disk.size_gb: 99 }, is: [manual], says: launch template }

- { set: { groups.0.options.os: bottlerocket }, is: [replace-group] }
- { set: { groups.0.options.placement: partition }, is: [rolling] }

# Karpenter pools.
- { set: { groups.0.options.weight: 5 }, is: [] }
- before: &pool { groups.1: { name: batch, role: worker, zones: [us-east-2a, us-east-2b], karpenter: { limits: { cpu: "8" } } } }
  set: { groups.1.karpenter.limits.cpu: "16", groups.1.options.weight: 5 }
  is: [in-place, in-place]
  says: karpenter_manifests
- { before: *pool, set: { groups.1.karpenter.requirements: [kubernetes.io/arch=arm64] }, is: [rolling], says: no longer match }
- { before: *pool, set: { groups.1.zones: [us-east-2a] }, is: [rolling], says: no longer match }
- { before: *pool, set: { groups.1.zones: [us-east-2b, us-east-2a] }, is: [] }
- { before: *pool, set: { groups.1.labels.tier: a }, is: [rolling], says: budget }
- { before: *pool, set: { groups.1.options.auto_repair: true }, is: [] }
- { before: *pool, set: { access.ssh_keys: [ssh-ed25519 AAAA] }, is: [rolling], says: keep the old keys }
- { before: *pool, set: { groups.1: null }, is: [remove], says: Terraform does not remove it }
- before: *pool
  set: { groups.1.karpenter: null, groups.1.nodes: 2, groups.1.machine: m6i.large }
  is: [replace-group]
  says: Delete the NodePool
