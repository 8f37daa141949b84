# A new cluster in a network that exists, with its nodes in no zone.
zonewright: 1
name: orders
target: aks
region: westeurope
kubernetes: "1.36"
network:
  existing: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/platform/providers/Microsoft.Network/virtualNetworks/hub
  cidr: 10.8.0.0/16
  subnets:
    westeurope: {id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/platform/providers/Microsoft.Network/virtualNetworks/hub/subnets/nodes}
groups:
  - {name: system, role: worker, zones: [nonzonal], nodes: 2, machine: Standard_D4s_v5, boot_disk: {type: Managed, size_gb: 128}, options: {mode: system}}
