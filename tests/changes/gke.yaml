# Edits to the first template, and their impacts. src/diff/tests.rs gives the form.
- { set: { groups.0.spot: false, protect: true, groups.0.max_pods: 110, groups.0.options.auto_repair: true }, is: [] }
- { set: { groups.0.spot: true }, is: [replace-group], alert: every node }
- { before: { groups.0.id: web }, set: { groups.0.name: front }, is: [in-place] }
- { set: { groups.0.name: front }, is: [remove, add] }
- { set: { groups.0.id: front }, is: [replace-group] }
- { set: { groups.0.machine: e2-standard-16 }, is: [rolling] }
- { set: { protect: false }, is: [in-place], alert: Switches off deletion protection }
- { set: { network.pods: 10.68.0.0/14 }, is: [replace-cluster], loses: true, alert: protection }
- { before: { network.cidr: 10.0.0.0/20 }, set: { network.cidr: 10.0.0.0/19 }, is: [in-place] }
- { before: { network.cidr: 10.0.0.0/20 }, set: { network.cidr: 10.0.0.0/21 }, is: [replace-cluster], loses: true }
- { set: { control_plane.zones: [europe-west1-b] }, is: [replace-cluster], loses: true }
- { set: { access.ssh_keys: [ssh-ed25519 AAAA] }, is: [replace-group] }
- { before: { kubernetes: "1.34" }, set: { kubernetes: "1.36" }, is: [refused] }
- { set: { groups.0.data_disks: [{ size_gb: 10 }] }, is: [refused] }
- { before: { groups.0.data_disks: [{ size_gb: 10 }] }, set: { groups.0.data_disks: [] }, is: [in-place], says: never carried }
- { set: { control_plane.zones: [europe-west1-b, europe-west1-c] }, is: [in-place], says: pools keep their zones }
- { set: { network.nat: single }, is: [] }
- { set: { groups.0.options.gvnic: true }, is: [rolling] }
- { before: { groups.0.options.gvnic: true }, set: { groups.0.options.gvnic: false }, is: [rolling] }
- { set: { groups.0.tags.team: shop }, is: [rolling] }
# Hardware that a pool cannot change.
- { set: { groups.1.machine: g2-standard-8 }, is: [manual], says: -replace }
- { set: { groups.1.machine: c3-standard-8-lssd }, is: [manual], says: -replace }
- { set: { groups.1.machine: t2a-standard-4 }, is: [manual], says: -replace }
- { set: { groups.1.options.image_type: WINDOWS_LTSC_CONTAINERD }, is: [manual], says: -replace }
- { set: { groups.1.options.image_type: UBUNTU_CONTAINERD }, is: [rolling] }
- { before: { groups.1.machine: g2-standard-8 }, set: { groups.1.machine: g2-standard-16 }, is: [rolling] }
- { before: { groups.1.machine: g2-standard-8, groups.1.gpu.count: 1 }, set: { groups.1.gpu: null }, is: [in-place] }
- before: { groups.1.machine: c3-standard-8-lssd }
  set: { groups.1.options.ephemeral_ssd_count: 2 }
  is: [in-place]
# Switching off, where the export writes the off value.
- { before: { groups.1.options.local_ssd_count: 1 }, set: { groups.1.options: null }, is: [replace-group] }
- before: { groups.1.machine: n1-standard-8, groups.1.gpu.type: nvidia-tesla-t4 }
  set: { groups.1.gpu: null }
  is: [replace-group]
- { set: { groups.2.taints: null }, is: [in-place] }
- { before: { groups.0.labels.team: shop }, set: { groups.0.labels: { tier: web } }, is: [in-place] }
- { set: { options.maintenance_exclusions: null }, is: [in-place] }
- before: { options: { secrets_kms_key: projects/p/locations/europe-west1/keyRings/r/cryptoKeys/k } }
  set: { options: null }
  is: [in-place]
  says: decrypts
# Switching off, where the provider keeps the old value.
- { set: { groups.0.labels: null }, is: [manual], says: --node-labels }
- { before: { groups.0.tags.team: shop }, set: { groups.0.tags: null }, is: [manual], says: --labels }
- before: { groups.1.machine: n1-standard-8, groups.1.gpu.type: nvidia-tesla-t4 }
  set: { groups.1.machine: n2-standard-8, groups.1.gpu: null }
  is: [manual, manual]
- before: { groups.1.machine: a2-highgpu-1g, groups.1.options.gpu_partition_size: 1g.5gb }
  set: { groups.1.options: null }
  is: [manual]
- { before: { groups.1.options.min_cpu_platform: Intel Ice Lake }, set: { groups.1.options: null }, is: [manual] }
- { before: { groups.1.options.image_streaming: true }, set: { groups.1.options: null }, is: [manual], says: --no-enable }
- { before: { groups.1.options.sysctls.a: "1" }, set: { groups.1.options: null }, is: [manual], says: -replace }
- { before: { groups.1.options.cpu_manager_policy: static }, set: { groups.1.options: null }, is: [manual], says: none }
- { before: { groups.1.options.cpu_manager_policy: static }, set: { groups.1.options.cpu_manager_policy: none }, is: [rolling] }
- { before: { groups.1.options.cpu_manager_policy: none }, set: { groups.1.options: null }, is: [in-place] }
- { set: { groups.1.options.cpu_cfs_quota: false }, is: [manual], says: only for a new pool }
- { before: { groups.0.options.location_policy: ANY }, set: { groups.0.options: null }, is: [manual] }
- { before: { groups.1.options.pod_range_cidr: 10.8.0.0/16 }, set: { groups.1.options: null }, is: [manual] }
- { before: { groups.1.boot_disk.iops: 4000 }, set: { groups.1.boot_disk.iops: null }, is: [manual] }
- { before: { groups.1.kubernetes: "1.35" }, set: { groups.1.kubernetes: null }, is: [manual], says: --node-pool }
- { before: { options.master_cidr: 172.16.0.0/28 }, set: { options.master_cidr: null }, is: [manual], loses: true }
- { set: { options.maintenance_exclusions: null, options.maintenance_start: null }, is: [manual, in-place] }
- { set: { options.encrypt_secrets: false }, is: [manual], says: --disable-database-encryption }
- { before: { options.encrypt_secrets: false }, set: { options.encrypt_secrets: true }, is: [in-place] }
# The addresses of a named range are only checked, never exported.
- { before: { options.pods_range_name: pods }, set: { network.pods: 10.68.0.0/14 }, is: [] }
# An existing cluster is not the export's to change.
- { before: { existing_cluster: shop }, set: { network.pods: 10.68.0.0/14 }, is: [in-place], says: changes nothing }
- { before: { existing_cluster: shop }, set: { name: store }, is: [replace-group], says: accounts }
- { before: { existing_cluster: shop }, set: { control_plane.zones: [europe-west1-b] }, is: [replace-group] }
- { set: { groups.0.options.adopted_settings.spot: "true" }, is: [manual], says: record }

- { set: { groups.0.options.blue_green: true }, is: [in-place] }
- { set: { groups.0.options.blue_green_soak: 60 }, is: [] }
