# Open Telekom Cloud's CCE Turbo, in a network that exists.
zonewright: 1
name: existing
target: cce
region: eu-de
kubernetes: "1.33"
network:
  existing: 7d1f0c52-0000-4000-8000-000000000003
  subnets: {eu-de: {id: 7d1f0c52-0000-4000-8000-000000000004}}
  pods: 192.168.128.0/17
access: {api: public, api_cidrs: [203.0.113.0/24]}
control_plane: {zones: [eu-de-01, eu-de-02, eu-de-03]}
groups:
  - {name: web, role: worker, zones: [eu-de-01], nodes: 2, machine: c7n.xlarge.2, boot_disk: {type: SSD, size_gb: 50}, data_disks: [{type: SSD, size_gb: 100}]}
options: {container_network_type: eni, pod_subnet_id: 7d1f0c52-0000-4000-8000-000000000005, eip: 203.0.113.7, key_pair: operators}
