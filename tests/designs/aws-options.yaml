# Sets every option of the target, with etcd apart from the control plane; aws-existing.yaml has the rest.
zonewright: 1
name: internal-shop-production-europe-checkout
target: aws
region: eu-west-1
kubernetes: "1.36"
network: {nat: single, subnets: {eu-west-1b: {cidr: 10.0.200.0/24, public_cidr: 10.0.201.0/24}}}
access:
  api: public
  api_cidrs: [203.0.113.0/24]
  ssh_cidrs: [203.0.113.0/24]
  ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example]
options:
  cni: cilium
  cluster_domain: shop.local
  internal_domain: shop.internal
  api_names: [k8s.example.com]
  etcd_snapshot_hours: 6
  etcd_snapshots_kept: 20
  etcd_snapshot_bucket: shop-backups
  ebs_csi_driver: true
  drain_on_termination: true
  reserve_resources: true
  boot_lookups: true
  bastion: true
  bastion_machine: t4g.nano
  account_id: "123456789012"
  coreos_ami: ami-0abc
  coreos_channel: stable
  coreos_type: hvm
  hyperkube_image: example.com/hyperkube
  hyperkube_tag: v1.5.2_coreos.0
  pki_ip: 10.0.10.8
  pki_machine: t2.micro
groups:
  - name: api
    role: control-plane
    zones: [eu-west-1a, eu-west-1b]
    nodes: 2
    machine: m7g.large
    boot_disk: {type: gp3, size_gb: 50}
  - name: etcd
    role: etcd
    zones: [eu-west-1c, eu-west-1a, eu-west-1b]
    nodes: 3
    machine: m6a.large
    boot_disk: {type: gp3, size_gb: 50}
    data_disks: [{name: etcd, type: io2, size_gb: 20, iops: 5000, mount: /var/lib/rancher}]
    options: {private_ips: [10.0.0.10, 10.0.200.10]}
  - name: web
    role: worker
    zones: [eu-west-1a, eu-west-1b]
    nodes: 4
    autoscaling: {min: 2, max: 6, even: true}
    machine: m6a.xlarge
    spot: true
    boot_disk: {type: gp3, size_gb: 50, iops: 4000, throughput_mibps: 250}
    data_disks: [{name: data, type: st1, size_gb: 500, mount: /data}]
    max_pods: 60
    labels: {tier: web}
    taints: [{key: spot, effect: PreferNoSchedule}]
    tags: {Team: Shop & co}
    options:
      image_id: ami-0abc
      instance_refresh: false
      security_group_ids: [sg-0abc]
      kms_key_id: arn:aws:kms:eu-west-1:123456789012:key/abc
