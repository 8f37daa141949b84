zonewright: 1
name: orders
target: eks
region: us-east-2
kubernetes: "1.36"
protect: true
x-owner: {team: platform, ticket: 4211}
network: {cidr: 10.20.0.0/16, services: 172.20.0.0/16, nat: single}
access:
  api: public
  api_cidrs: [203.0.113.0/24]
  ssh_cidrs: [10.8.0.0/24]
  ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example]
control_plane: {zones: [us-east-2a, us-east-2b, us-east-2c]}
groups:
  - name: storefront
    id: web
    role: worker
    zones: [us-east-2c, us-east-2a, us-east-2b]
    nodes: 4
    autoscaling: {min: 3, max: 18}
    machine: m7g.large
    boot_disk: {type: gp3, size_gb: 60, iops: 4000, throughput_mibps: 250}
    data_disks: [{name: data, type: gp3, size_gb: 200, mount: /data}]
    max_pods: 60
    upgrade: {max_surge: 0, max_unavailable: 1}
    labels: {example.com/tier: web}
    tags: {team: orders}
    options: {auto_repair: true}
  - name: batch
    role: worker
    zones: [us-east-2a, us-east-2b]
    nodes: 0
    autoscaling: {min: 0, max: 8}
    machine: m6i.xlarge
    spot: true
    kubernetes: "1.35"
    boot_disk: {type: gp3, size_gb: 80}
    taints: [{key: dedicated, value: batch, effect: NoSchedule}]
    options: {alternative_machines: [m6a.xlarge, m5.xlarge]}
options:
  log_types: [api, audit]
  tags: {team: platform}
  admin_arns: ["arn:aws:iam::123456789012:role/operators"]
  node_policy_arns: ["arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore"]
  ebs_csi: true
  prefix_delegation: true
  network_policy: true
accept:
  - {code: single-nat, path: network.nat, reason: An hour without egress is cheaper than three gateways.}
