zonewright: 1
name: options
target: cce
region: eu-nl
kubernetes: "1.32"
network: {cidr: 10.0.0.0/16, subnets: {eu-nl: 10.0.16.0/20}, pods: 10.64.0.0/14, services: 10.247.0.0/16}
access:
  api: public
  api_cidrs: [203.0.113.0/24, 10.0.0.0/16]
  ssh_cidrs: [10.8.0.0/16]
  ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA]
control_plane: {zones: [eu-nl-03, eu-nl-01, eu-nl-02]}
groups:
  - name: Web shop
    id: web
    role: worker
    zones: [eu-nl-02, eu-nl-01, eu-nl-03]
    nodes: 4
    autoscaling: {min: 2, max: 11}
    machine: s3.xlarge.4
    boot_disk: {type: GPSSD, size_gb: 40}
    data_disks: [{type: SSD, size_gb: 100}, {type: SAS, size_gb: 500}]
    max_pods: 100
    labels: {example.com/tier: web}
    tags: {team: shop}
    options:
      priority: 2
      scale_down_cooldown_minutes: 15
      server_group_id: 7d1f0c52-0000-4000-8000-000000000001
      os: Ubuntu 22.04
      runtime: containerd
      disk_kms_key: 7d1f0c52-0000-4000-8000-000000000002
      preinstall_file: install.sh
      postinstall_file: install.sh
  - name: queue
    role: worker
    zones: [eu-nl-01, eu-nl-02]
    nodes: 3
    machine: m4.xlarge.8
    boot_disk: {type: SSD, size_gb: 50}
    data_disks: [{type: ESSD, size_gb: 200}]
    labels: {tier: queue}
    taints: [{key: dedicated, value: queue, effect: NoSchedule}]
    tags: {team: shop}
    options: {standalone: true, annotations: {owner: shop}, postinstall_file: install.sh}
options:
  cluster_size: medium
  description: "Costs ${nothing} and 100%{x}"
  annotations: {owner: shop}
  extend_param: {dockerUmaskMode: secure}
  container_network_type: vpc-router
  pod_block_prefix: 25
  kube_proxy_mode: ipvs
  dns_servers: [100.125.4.25, 100.125.129.199]
  node_os: EulerOS 2.9
  node_runtime: docker
  autoscaler_version: 1.32.40
  scale_down: false
