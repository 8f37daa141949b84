# Flexible Engine on bare metal, with two of three masters in one zone.
zonewright: 1
name: flexible
target: cce
region: eu-west-0
kubernetes: "1.31"
access: {api: public, api_cidrs: [203.0.113.0/24], ssh_cidrs: [10.8.0.0/16]}
control_plane: {zones: [eu-west-0a, eu-west-0a, eu-west-0b]}
groups:
  - name: web
    role: worker
    zones: [eu-west-0a, eu-west-0b]
    nodes: 2
    autoscaling: {min: 2, max: 6}
    machine: physical.s3.large
    boot_disk: {type: SATA, size_gb: 40}
    data_disks: [{type: SATA, size_gb: 100}]
    tags: {team: shop}
    options: {pool_type: ElasticBMS, runtime: docker, disk_kms_key: 7d1f0c52-0000-4000-8000-000000000002, postinstall_file: install.sh}
  - {name: queue, role: worker, zones: [eu-west-0c], nodes: 2, machine: s3.large.2, boot_disk: {type: SSD, size_gb: 50}, data_disks: [{type: SSD, size_gb: 100}], options: {standalone: true}}
options: {cloud: flexibleengine, cluster_type: BareMetal, container_network_type: underlay_ipvlan, highway_subnet_id: 7d1f0c52-0000-4000-8000-000000000006}
