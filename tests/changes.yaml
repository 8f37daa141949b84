# Edits to each target's first template, with the impacts that a comparison gives them, gravest first.
# `before` edits the template first, `loses` says that data goes, and `alert` is part of a warning.
gke:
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
aws:
  - { set: { groups.1.max_pods: 110, network.dns: 10.43.0.10 }, is: [] }
  - { set: { groups.0.machine: m6a.4xlarge }, is: [manual], alert: 3 etcd members }
  - { set: { groups.1.machine: m6a.4xlarge }, is: [rolling] }
  - { before: { groups.1.options.instance_refresh: false }, set: { groups.1.spot: true }, is: [new-nodes-only] }
  - { before: { groups.1.data_disks: [{ size_gb: 10 }] }, set: { groups.1.spot: true }, is: [rolling], loses: true }
  - { set: { groups.0.boot_disk.size_gb: 500 }, is: [in-place] }
  - { set: { groups.0.boot_disk.size_gb: 20 }, is: [refused] }
  - { set: { groups.0.nodes: 5 }, is: [in-place] }
  - { set: { groups.0.nodes: 1 }, is: [manual], loses: true, alert: quorum }
  - { set: { groups.0.id: servers }, is: [replace-group], loses: true, alert: 3 of 3 }
  - { before: { groups.0.zones: [a, b, c] }, set: { groups.0.zones: [c, b, a] }, is: [] }
  - { before: { groups.0.zones: [a, b] }, set: { groups.0.zones: [b, a] }, is: [manual], loses: true }
  - { before: { kubernetes: "1.35" }, set: { kubernetes: "1.36" }, is: [manual] }
  - { before: { kubernetes: "1.36" }, set: { kubernetes: "1.35" }, is: [refused] }
rancher:
  - { before: { kubernetes: "1.35" }, set: { kubernetes: "1.36" }, is: [rolling] }
  - { set: { groups.0.labels.tier: a }, is: [manual] }
  - { set: { groups.1.labels.tier: a }, is: [rolling] }
yandex:
  - { set: { groups.1.machine.memory_gb: 64, groups.1.tags.team: a }, is: [rolling, in-place] }
  - { set: { groups.0.machine.memory_gb: 64 }, is: [manual], alert: 3 etcd members }
  - { set: { groups.0.options.strategy: opportunistic, groups.0.options.target_group: true }, is: [] }
  - before: { groups.0.options.strategy: proactive, groups.0.upgrade.max_unavailable: 2 }
    set: { groups.0.machine.cores: 16 }
    is: [rolling]
    alert: several stop at once
  - { set: { groups.1.gpu.count: 1 }, is: [replace-group] }
eks:
  - { set: { groups.0.options.ami_type: AL2023_x86_64_STANDARD }, is: [] }
  - { set: { groups.0.machine: m5.4xlarge, groups.0.labels.tier: a }, is: [replace-group, in-place] }
  - { before: { groups.0.zones: [a, b, c] }, set: { groups.0.zones: [a, b] }, is: [remove] }
  - { before: { groups.0.zones: [a, b], groups.0.nodes: 5 }, set: { groups.0.zones: [b, a] }, is: [in-place] }
  - { before: { kubernetes: "1.35" }, set: { kubernetes: "1.36", groups.0.kubernetes: "1.35" }, is: [rolling] }
  - { set: { options.secrets_kms_key: key }, is: [in-place] }
cce:
  - { before: { kubernetes: "1.32" }, set: { kubernetes: "1.33" }, is: [replace-cluster], loses: true }
  - { set: { groups.0.tags.team: a }, is: [replace-group], loses: true }
  - { before: { options.cloud: huaweicloud }, set: { groups.0.tags.team: a }, is: [in-place] }
  - { before: { options.cloud: huaweicloud }, set: { options.cluster_size: large }, is: [in-place] }
  - { before: { options.cloud: huaweicloud }, set: { options.cluster_size: small }, is: [refused] }
  - { set: { groups.0.options.runtime: containerd, options.node_os: HCE OS 2.0 }, is: [] }
