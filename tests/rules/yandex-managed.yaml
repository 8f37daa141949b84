# A sound design, and the changes that fire each rule. src/check/tests.rs gives the form.
zonewright: 1
name: shop
target: yandex-managed
region: ru-central1
kubernetes: "1.33"
network: {cidr: 10.0.0.0/16, pods: 10.112.0.0/16, services: 10.96.0.0/16}
control_plane: {zones: [ru-central1-a, ru-central1-b, ru-central1-d]}
groups:
  - name: web
    role: worker
    zones: [ru-central1-a, ru-central1-b, ru-central1-d]
    nodes: 3
    autoscaling: {min: 3, max: 6}
    machine: {platform: standard-v3, cores: 2, memory_gb: 8, core_fraction: 100}
    boot_disk: {type: network-hdd, size_gb: 64}
x-cases:
  - rule: error adopted-pool-replaced
    fires: {existing_cluster: shop, groups.0.autoscaling: null, groups.0.options: {adopted_pool: cat1, adopted_settings: {cluster: shop, name: web, node_taints: "a=b:PreferNoSchedule"}}}
    quiet: {groups.0.taints: [{key: a, value: b, effect: PreferNoSchedule}]}
  - rule: error yandex-managed-masters
    fires: {control_plane.zones: [ru-central1-a, ru-central1-b]}
    quiet: {control_plane.zones: [ru-central1-a, ru-central1-a, ru-central1-a]}
  - rule: error yandex-managed-masters
    fires: {options.master_size: large}
    quiet: {options.master_size: s-c4-m16}
  - rule: warning yandex-managed-channel
    fires: {options.release_channel: STABLE, kubernetes: "1.34"}
    quiet: {options.release_channel: REGULAR}
  - rule: error yandex-managed-range
    fires: {network.pods: 100.64.0.0/16}
    quiet: {network.pods: 172.16.0.0/16}
  - rule: warning yandex-managed-range
    fires: {network.pods: 10.112.0.0/21}
    quiet: {options.pod_network: cilium}
  - rule: warning yandex-managed-disk
    fires: {groups.0.boot_disk.size_gb: 63}
    quiet: {groups.0.boot_disk.size_gb: 64}
  - rule: error yandex-managed-disk
    fires: {groups.0.data_disks: [{size_gb: 10}]}
    quiet: {groups.0.data_disks: null}
  - rule: error yandex-managed-group
    fires: {options.node_mask: 26, groups.0.max_pods: 33}
    quiet: {groups.0.max_pods: 32}
  - rule: error yandex-managed-group
    fires: {groups.0.options.security_group_ids: [a, b, c, d]}
    quiet: {groups.0.options.security_group_ids: [a, b, c]}
  - rule: error yandex-managed-subnet
    fires: {existing_cluster: shop, groups.0.zones: [ru-central1-a, ru-central1-b]}
    quiet: {network.existing: enp1, network.subnets: {ru-central1-a: {id: e9b1}, ru-central1-b: {id: e2l1}}}
  - rule: warning yandex-managed-all-preemptible
    fires: {groups.0.spot: true}
    quiet: {groups.0.spot: false}
