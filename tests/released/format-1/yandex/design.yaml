zonewright: 1
name: orders
target: yandex
region: ru-central1
kubernetes: "1.36"
protect: true
x-owner: {team: platform, ticket: 4211}
network:
  cidr: 10.20.0.0/16
  subnets: {ru-central1-b: 10.20.200.0/24}
  nat: single
  pods: 10.42.0.0/16
  services: 10.43.0.0/16
access:
  api_cidrs: [10.8.0.0/24]
  ssh_cidrs: [10.8.0.0/24]
  ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example]
groups:
  - name: masters
    role: master
    schedulable: true
    zones: [ru-central1-a, ru-central1-b, ru-central1-d]
    nodes: 3
    machine: {platform: standard-v3, cores: 4, memory_gb: 8, core_fraction: 100}
    boot_disk: {type: network-ssd, size_gb: 64}
  - name: storefront
    id: web
    role: worker
    zones: [ru-central1-a, ru-central1-b]
    nodes: 4
    autoscaling: {min: 2, max: 8, even: true}
    machine: {platform: standard-v3, cores: 2, memory_gb: 5, core_fraction: 50}
    boot_disk: {type: network-ssd, size_gb: 40}
    data_disks: [{name: data, type: network-hdd, size_gb: 100, mount: /data}]
    kubernetes: "1.35"
    max_pods: 60
    upgrade: {max_surge: 2, max_unavailable: 1}
    labels: {example.com/tier: web}
    tags: {team: orders}
    options:
      description: Витрина магазина
      vm_name: web-{instance.short_id}
      target_group: true
      cpu_target: 60
  - name: training
    role: worker
    zones: [ru-central1-a]
    nodes: 1
    machine: {platform: standard-v3-t4, cores: 8, memory_gb: 32, core_fraction: 100}
    gpu: {count: 1}
    spot: true
    boot_disk: {type: network-ssd, size_gb: 100}
    taints: [{key: dedicated, value: training, effect: NoSchedule}]
options:
  cluster_domain: orders.local
  etcd_snapshot_hours: 6
  api_names: [k8s.example.com]
accept:
  - {code: restricted-machine, path: groups.training, reason: The quota has been raised.}
