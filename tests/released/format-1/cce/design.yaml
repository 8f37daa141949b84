zonewright: 1
name: orders
target: cce
region: eu-de
kubernetes: "1.33"
protect: true
x-owner: {team: platform, ticket: 4211}
network:
  cidr: 10.20.0.0/16
  subnets: {eu-de: 10.20.16.0/20}
  nat: single
  pods: 172.16.0.0/16
  services: 10.247.0.0/16
access:
  api: public
  api_cidrs: [0.0.0.0/0]
  ssh_cidrs: [10.8.0.0/16]
  ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example]
control_plane: {zones: [eu-de-01, eu-de-02, eu-de-03]}
groups:
  - name: storefront
    id: web
    role: worker
    zones: [eu-de-02, eu-de-01, eu-de-03]
    nodes: 4
    autoscaling: {min: 3, max: 12}
    machine: s3.xlarge.4
    boot_disk: {type: SSD, size_gb: 50}
    data_disks: [{name: runtime, type: SSD, size_gb: 100}, {type: SAS, size_gb: 500}]
    max_pods: 100
    labels: {example.com/tier: web}
    tags: {team: orders}
    options: {priority: 2, scale_down_cooldown_minutes: 15, runtime: containerd}
  - name: queue
    role: worker
    zones: [eu-de-01]
    nodes: 2
    machine: m4.xlarge.8
    boot_disk: {type: SSD, size_gb: 50}
    data_disks: [{type: SSD, size_gb: 200}]
    taints: [{key: dedicated, value: queue, effect: NoSchedule}]
    options: {standalone: true, annotations: {owner: orders}}
options:
  cloud: opentelekomcloud
  cluster_size: medium
  description: Takes and ships orders
  kube_proxy_mode: ipvs
  dns_servers: [100.125.4.25, 100.125.129.199]
accept:
  - {code: open-to-the-world, path: access.api_cidrs.0, reason: Deploys come from hosted runners without fixed addresses.}
