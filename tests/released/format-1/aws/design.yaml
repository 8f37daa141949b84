zonewright: 1
name: orders
target: aws
region: eu-west-1
kubernetes: "1.36"
protect: true
x-owner: {team: platform, ticket: 4211}
network:
  cidr: 10.20.0.0/16
  subnets:
    eu-west-1b: {cidr: 10.20.200.0/22, public_cidr: 10.20.204.0/24}
  nat: single
  pods: 10.42.0.0/16
  services: 10.43.0.0/16
  dns: 10.43.0.53
access:
  api: public
  api_cidrs: [203.0.113.0/24]
  ssh_cidrs: [203.0.113.0/24]
  ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example]
groups:
  - name: masters
    role: master
    zones: [eu-west-1a, eu-west-1b, eu-west-1c]
    nodes: 3
    machine: m6a.xlarge
    boot_disk: {type: gp3, size_gb: 50}
    data_disks: [{name: etcd, type: io2, size_gb: 20, iops: 5000, mount: /var/lib/rancher}]
  - name: storefront
    id: web
    role: worker
    zones: [eu-west-1a, eu-west-1b, eu-west-1c]
    nodes: 6
    autoscaling: {min: 3, max: 12}
    machine: m6a.xlarge
    boot_disk: {type: gp3, size_gb: 80, iops: 4000, throughput_mibps: 250}
    max_pods: 60
    labels: {example.com/tier: web}
    tags: {team: orders}
    options: {instance_refresh: false, security_group_ids: [sg-0abc]}
  - name: batch
    role: worker
    zones: [eu-west-1c, eu-west-1a]
    nodes: 2
    autoscaling: {min: 0, max: 8, even: true}
    machine: m7g.large
    spot: true
    kubernetes: "1.35"
    boot_disk: {type: gp3, size_gb: 50}
    data_disks: [{name: scratch, type: st1, size_gb: 500, mount: /scratch}]
    taints: [{key: dedicated, value: batch, effect: NoSchedule}]
options:
  cluster_domain: orders.local
  internal_domain: orders.internal
  api_names: [k8s.example.com]
  etcd_snapshot_hours: 6
  etcd_snapshot_bucket: orders-backups
  bastion: true
accept:
  - {code: single-nat, path: network.nat, reason: An hour without egress is cheaper than three gateways.}
