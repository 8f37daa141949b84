# The pools of a running cluster: one that is taken over, and a new one.
zonewright: 1
name: shop
target: aks
region: westeurope
kubernetes: "1.36"
existing_cluster: shop
options: {resource_group: platform}
groups:
  - name: web
    role: worker
    zones: ["1", "2", "3"]
    nodes: 3
    autoscaling: {min: 3, max: 9}
    machine: Standard_D4s_v5
    boot_disk: {type: Managed, size_gb: 128}
    max_pods: 110
    options:
      adopted_pool: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/platform/providers/Microsoft.ContainerService/managedClusters/shop/agentPools/web2
      adopted_from: azurerm_kubernetes_cluster_node_pool.web (1 instance)
      adopted_settings:
        cluster: shop
        name: web2
        vm_size: Standard_D4s_v5
        zones: 1 2 3
        max_pods: "110"
        os_disk_type: Managed
        os_disk_size_gb: "128"
        priority: Regular
        spot_max_price: "-1"
  - {name: jobs, role: worker, zones: ["1"], nodes: 1, machine: Standard_D4s_v5, boot_disk: {type: Managed, size_gb: 64}}
