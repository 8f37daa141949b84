zonewright: 1
name: orders
target: rancher
region: us-east-2
kubernetes: v1.36.3+rke2r1
protect: true
x-owner: {team: platform, ticket: 4211}
network: {cidr: 10.20.0.0/16, nat: single, pods: 10.60.0.0/16, services: 10.61.0.0/16, dns: 10.61.0.53}
access:
  api: private
  api_cidrs: [10.8.0.0/16]
  ssh_cidrs: [10.8.0.0/24]
  ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example]
groups:
  - name: etcd
    role: etcd
    zones: [us-east-2a, us-east-2b, us-east-2c]
    nodes: 3
    machine: m6a.large
    boot_disk: {type: gp3, size_gb: 50}
  - name: api
    role: control-plane
    zones: [us-east-2a, us-east-2b]
    nodes: 2
    machine: m6a.xlarge
    boot_disk: {type: gp3, size_gb: 50}
    tags: {team: platform}
  - name: storefront
    id: web
    role: worker
    zones: [us-east-2c, us-east-2a]
    nodes: 6
    autoscaling: {min: 2, max: 10, even: true}
    machine: m6g.large
    spot: true
    boot_disk: {type: gp3, size_gb: 80, iops: 4000, throughput_mibps: 250}
    data_disks: [{name: data, type: st1, size_gb: 200, mount: /data}]
    max_pods: 60
    labels: {example.com/tier: web}
    taints: [{key: dedicated, effect: PreferNoSchedule}]
    options: {instance_refresh: false, security_group_ids: [sg-0abc]}
options:
  rancher_url: https://rancher.example.com
  description: Takes and ships orders
  deploy_user: u-abc12
  deploy_role: cluster-member
  etcd_snapshot_hours: 6
  etcd_snapshot_bucket: orders-backups
  worker_concurrency: 20%
  drain: true
  kube_apiserver_args: {audit-log-maxage: 30}
  kubelet_args: {eviction-hard: "memory.available<500Mi"}
accept:
  - {code: single-nat, path: network.nat, reason: An hour without egress is cheaper than three gateways.}
