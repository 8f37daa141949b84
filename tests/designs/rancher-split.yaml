# Separate etcd and API servers, with the optional parts switched off.
zonewright: 1
name: split
target: rancher
region: us-east-2
kubernetes: "1.36"
network: {nat: single}
options: {deploy_user: u-abc12, deploy_user_enabled: false, etcd_snapshots_to_s3: false}
groups:
  - name: etcd
    role: etcd
    zones: [us-east-2a, us-east-2b, us-east-2c]
    nodes: 3
    autoscaling: {min: 3, max: 3}
    machine: m6a.large
    boot_disk: {type: gp3, size_gb: 50}
  - name: api
    role: control-plane
    schedulable: true
    zones: [us-east-2a, us-east-2b]
    nodes: 2
    machine: m6a.xlarge
    boot_disk: {type: gp2, size_gb: 50}
