# Huawei Cloud's CCE Turbo, with a subnet for pods.
zonewright: 1
name: huawei
target: cce
region: cn-north-4
kubernetes: "1.33"
network: {subnets: {cn-north-4: 192.168.0.0/17}, pods: 192.168.128.0/17}
access: {api: public, api_cidrs: [203.0.113.0/24], ssh_cidrs: [10.8.0.0/16]}
control_plane: {zones: [cn-north-4a, cn-north-4b, cn-north-4g]}
groups:
  - name: web
    role: worker
    zones: [cn-north-4a, cn-north-4g]
    nodes: 3
    autoscaling: {min: 2, max: 5}
    machine: c7.xlarge.2
    boot_disk: {type: SSD, size_gb: 50}
    data_disks: [{type: SSD, size_gb: 100}]
    max_pods: 30
    labels: {tier: web}
    tags: {team: shop}
    options: {preinstall_file: install.sh, disk_kms_key: 7d1f0c52-0000-4000-8000-000000000002, server_group_id: 7d1f0c52-0000-4000-8000-000000000001}
  - {name: queue, role: worker, zones: [cn-north-4b], nodes: 1, machine: c7.xlarge.2, max_pods: 30, boot_disk: {type: SSD, size_gb: 50}, data_disks: [{type: SSD, size_gb: 100}], options: {standalone: true}}
options: {cloud: huaweicloud, container_network_type: eni}
