zonewright: 1
name: orders
target: aks
region: westeurope
kubernetes: "1.35"
tags: {owner: platform}
options:
  default_pool: core
  tier: premium
  lts: true
  node_os_upgrades: SecurityPatch
  resource_group: platform
  tags: {team: orders}
  pod_network: node-subnet
  network_policy: calico
  admin_group_ids: [11111111-2222-3333-4444-555555555555]
  workload_identity: false
network: {cidr: 10.8.0.0/16, services: 10.43.0.0/20, dns: 10.43.0.53}
access:
  api: public
  api_cidrs: [203.0.113.0/24]
  ssh_keys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example"]
groups:
  - name: core
    role: worker
    zones: ["1", "2", "3"]
    nodes: 3
    autoscaling: {min: 3, max: 6}
    machine: Standard_D4ds_v5
    boot_disk: {type: Ephemeral, size_gb: 100}
    taints: [{key: CriticalAddonsOnly, value: "true", effect: NoSchedule}]
    options: {mode: system, os_sku: AzureLinux}
  - name: web
    role: worker
    zones: ["1", "2"]
    nodes: 4
    autoscaling: {min: 2, max: 8, even: true}
    machine: Standard_D4s_v5
    boot_disk: {type: Managed, size_gb: 128}
    max_pods: 50
    upgrade: {max_surge: 2}
    labels: {tier: web}
    tags: {budget: web}
    options: {mode: system, host_encryption: true, fips: true}
  - name: batch
    role: worker
    zones: ["1"]
    nodes: 1
    autoscaling: {min: 0, max: 4}
    machine: Standard_D8s_v5
    boot_disk: {type: Managed, size_gb: 64}
    spot: true
    taints: [{key: dedicated, value: batch, effect: NoSchedule}]
    options: {spot_max_price: 0.2}
