# Every option of a new cluster.
zonewright: 1
name: orders
target: yandex-managed
region: ru-central1
kubernetes: "1.33"
tags: {owner: platform}
options:
  release_channel: STABLE
  auto_upgrade: false
  master_size: s-c4-m16
  kms_key_id: abj00000000000000000
  pod_network: cilium
  node_mask: 25
network: {cidr: 10.8.0.0/16, pods: 10.112.0.0/16, services: 10.96.0.0/16}
access:
  api: public
  api_cidrs: [203.0.113.0/24]
  ssh_cidrs: [10.8.0.0/16]
  ssh_keys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example"]
control_plane: {zones: [ru-central1-a, ru-central1-b, ru-central1-d]}
groups:
  - name: web
    role: worker
    zones: [ru-central1-a, ru-central1-b]
    nodes: 2
    autoscaling: {min: 2, max: 4}
    machine: {platform: standard-v3, cores: 4, memory_gb: 16, core_fraction: 100}
    boot_disk: {type: network-ssd, size_gb: 64}
    upgrade: {max_surge: 2, max_unavailable: 1}
    labels: {tier: web}
    tags: {budget: web}
    options:
      auto_repair: false
      auto_upgrade: false
      public_ip: true
      network_type: SOFTWARE_ACCELERATED
      security_group_ids: [enp00000000000000000]
  - name: batch
    role: worker
    zones: [ru-central1-d]
    nodes: 1
    machine: {platform: standard-v3, cores: 4, memory_gb: 16, core_fraction: 100}
    boot_disk: {type: network-hdd, size_gb: 64}
    spot: true
    taints: [{key: dedicated, effect: NoSchedule}]
