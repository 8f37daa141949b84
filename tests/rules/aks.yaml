# A sound design, and the changes that fire each rule. src/check/tests.rs gives the form.
zonewright: 1
name: shop
target: aks
region: westeurope
kubernetes: "1.36"
network: {cidr: 10.0.0.0/16, pods: 10.64.0.0/16, services: 10.43.0.0/20}
groups:
  - name: web
    role: worker
    zones: ["1", "2", "3"]
    nodes: 6
    autoscaling: {min: 3, max: 12}
    machine: Standard_D4s_v5
    boot_disk: {type: Managed, size_gb: 128}
    max_pods: 110
  - name: system
    role: worker
    zones: ["1", "2", "3"]
    nodes: 3
    machine: Standard_D4ds_v5
    boot_disk: {type: Ephemeral, size_gb: 128}
    max_pods: 110
    options: {mode: system}
x-cases:
  - rule: error adopted-pool-replaced
    fires: {existing_cluster: shop, groups.0.options: {adopted_pool: a/agentPools/web, adopted_settings: {cluster: shop, name: web, vm_size: Standard_D8s_v5, zones: 1 2 3, max_pods: "110", os_disk_type: Managed, os_disk_size_gb: "128", priority: Regular, spot_max_price: "-1"}}}
    quiet: {groups.0.machine: Standard_D8s_v5}
    at: groups.web.machine
  - rule: error aks-default-pool
    fires: {options.default_pool: other}
    quiet: {options.default_pool: system}
    fix: Use "system"
  - rule: error aks-default-pool
    fires: {groups.1.options.mode: user}
    quiet: {groups.1.options.mode: system}
    fix: Make it a system pool
  - rule: error aks-system-pool
    fires: {groups.1.spot: true}
    quiet: {groups.1.spot: false}
  - rule: error aks-system-pool
    fires: {groups.1.autoscaling: {min: 0, max: 6}}
    quiet: {groups.1.autoscaling.min: 3}
  - rule: error aks-system-pool
    fires: {groups.1.taints: [{key: CriticalAddonsOnly, value: "true", effect: NoExecute}]}
    quiet: {groups.1.taints.0.effect: NoSchedule}
  - rule: warning aks-system-pool
    fires: {groups.1.machine: Standard_D2s_v5, groups.1.boot_disk.type: Managed}
    quiet: {groups.1.machine: Standard_D4s_v5}
  - rule: error aks-machine
    fires: {groups.0.machine: Standard_B1ms}
    quiet: {groups.0.machine: Standard_D2s_v5}
  - rule: warning aks-machine
    fires: {groups.0.options.spot_max_price: 1}
    quiet: {groups.0.spot: true}
  - rule: warning aks-machine
    fires: {groups.0.machine: Standard_D4ps_v5, groups.0.options.fips: true}
    quiet: {groups.0.options.os_sku: AzureLinux}
  - rule: error aks-ephemeral-disk
    fires: {groups.1.boot_disk.size_gb: 151}
    quiet: {groups.1.boot_disk.size_gb: 150}
  - rule: error aks-ephemeral-disk
    fires: {groups.0.boot_disk.type: Ephemeral}
    quiet: {groups.0.machine: Standard_D4ds_v5}
    fix: Use a managed disk
  - rule: error aks-pod-slots
    fires: {groups.0.max_pods: 9}
    quiet: {groups.0.max_pods: 10}
  - rule: error aks-upgrade
    fires: {groups.0.upgrade: {max_unavailable: 1}}
    quiet: {groups.0.upgrade.max_surge: 0}
  - rule: error aks-upgrade
    fires: {groups.0.spot: true, groups.0.upgrade: {max_surge: 2}}
    quiet: {groups.0.upgrade: null}
  - rule: error aks-reserved-label
    fires: {groups.0.labels: {kubernetes.azure.com/mode: user}}
    quiet: {groups.0.labels: {example.com/mode: user}}
  - rule: error aks-pool-name
    fires: {groups.0.id: abcdefghijkl, groups.0.autoscaling.even: true}
    quiet: {groups.0.id: abcdefghijk}
  - rule: warning aks-no-zone
    fires: {groups.0.zones: []}
    quiet: {groups.0.zones: ["1", "2"]}
  - rule: warning aks-cluster-size
    fires: {options.tier: free}
    quiet: {groups.0.autoscaling.max: 7}
  - rule: error aks-version
    fires: {options.lts: true}
    quiet: {options.tier: premium}
  - rule: warning aks-access
    fires: {access: {api: public, api_cidrs: [203.0.113.0/24, 10.9.0.0/16]}}
    quiet: {access.api_cidrs: [203.0.113.0/24]}
  - rule: error aks-range
    fires: {network.services: 172.30.0.0/20}
    quiet: {network.services: 172.29.0.0/20}
  - rule: error aks-range
    fires: {options.pod_network: node-subnet}
    quiet: {network.pods: null}
  - rule: error aks-addresses
    fires: {options.pod_network: node-subnet, network.pods: null, network.subnets: {westeurope: 10.0.0.0/22}}
    quiet: {network.subnets: {westeurope: 10.0.0.0/20}}
  - rule: warning aks-addresses
    fires: {network.pods: 10.64.0.0/20, groups.0.autoscaling.max: 9}
    quiet: {network.pods: 10.64.0.0/19}
  - rule: error aks-resource-id
    fires: {network.existing: hub}
    quiet: {network.existing: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/platform/providers/Microsoft.Network/virtualNetworks/hub}
  - rule: warning aks-single-nat
    fires: {network.nat: single}
    quiet: {network.nat: per-zone}
  - rule: error karpenter-pool
    fires: {groups.0.karpenter: {limits: {cpu: "8"}}}
    quiet: {groups.0.karpenter: null}
  - rule: error aks-name-clash
    fires: {options.resource_group: Shop-nodes}
    quiet: {options.resource_group: shop}
  - rule: error aks-name-clash
    fires: {tags: {env: b}, groups.0.tags: {Env: a}}
    quiet: {groups.0.tags: {env: a}}
