zonewright: 1
name: everything
target: rancher
region: us-east-2
kubernetes: v1.36.3+rke2r1
network:
  existing: vpc-0abc
  cidr: 10.0.0.0/16
  subnets:
    us-east-2a: {id: subnet-0a}
    us-east-2b: {id: subnet-0b}
  pods: 10.60.0.0/16
  services: 10.61.0.0/16
  dns: 10.61.0.53
access:
  api: private
  api_cidrs: [10.8.0.0/16]
  ssh_cidrs: [10.8.0.0/24]
  ssh_keys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA ops"]
options:
  cni: cilium
  rancher_url: https://rancher.example.com
  private_ca: true
  description: The "shop" at ${place}
  deploy_user: u-abc12
  deploy_role: cluster-member
  ingress: none
  cluster_domain: shop.internal
  etcd_snapshot_hours: 6
  etcd_snapshots_kept: 12
  etcd_snapshot_bucket: shop-backups
  worker_concurrency: 2
  control_plane_concurrency: 20%
  ebs_csi_driver: true
  drain_on_termination: true
  reserve_resources: true
  boot_lookups: true
  drain: true
  drain_delete_local_data: false
  drain_force: true
  drain_timeout: 60
  kube_apiserver_args: {audit-log-maxage: 30}
  kube_controller_manager_args: {terminated-pod-gc-threshold: 100}
  kube_scheduler_args: {v: 2}
  kubelet_args: {eviction-hard: "memory.available<500Mi,nodefs.available<10%"}
  account_id: "123456789012"
  internet_gateway_id: igw-0abc
  rke1_version: v1.20.8-rancher1-2
  rke1_cloud_provider: external
groups:
  - name: masters
    role: master
    zones: [us-east-2a, us-east-2b, us-east-2c]
    nodes: 3
    machine: m6a.xlarge
    boot_disk: {type: gp3, size_gb: 50}
    tags: {team: platform}
    options: {security_group_ids: [sg-0a]}
  - name: Front end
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
    labels: {tier: web}
    taints: [{key: dedicated, effect: PreferNoSchedule}]
    tags: {team: shop}
    options:
      image_id: ami-0abc
      security_group_ids: [sg-0b, sg-0c]
      kms_key_id: arn:aws:kms:us-east-2:123456789012:key/0abc
      instance_refresh: false
