# The groups of a running cluster: one that is taken over, and a new one.
zonewright: 1
name: shop
target: yandex-managed
region: ru-central1
kubernetes: "1.33"
existing_cluster: shop
network:
  existing: enp00000000000000000
  subnets:
    ru-central1-a: {id: e9b00000000000000000}
control_plane: {zones: [ru-central1-a]}
groups:
  - name: web
    role: worker
    zones: [ru-central1-a]
    nodes: 2
    machine: {platform: standard-v3, cores: 4, memory_gb: 16, core_fraction: 100}
    boot_disk: {type: network-ssd, size_gb: 64}
    options:
      adopted_pool: cat00000000000000001
      adopted_from: yandex_kubernetes_node_group.web (1 instance)
      adopted_settings: {cluster: shop, name: shop-web}
  - name: jobs
    role: worker
    zones: [ru-central1-a]
    nodes: 1
    machine: {platform: standard-v3, cores: 4, memory_gb: 16, core_fraction: 100}
    boot_disk: {type: network-ssd, size_gb: 64}
