zonewright: 1
name: shop
target: aws
region: us-east-2
kubernetes: "1.36"
network:
  existing: vpc-0abc
  subnets: {us-east-2a: {id: subnet-0abc}, us-east-2b: 10.0.16.0/20}
options: {key_pair: ops, internet_gateway_id: igw-0abc, etcd_snapshots_to_s3: false}
groups:
  - {name: masters, role: master, zones: [us-east-2a], nodes: 1, machine: m6a.large, spot: true, boot_disk: {type: gp2, size_gb: 40}}
  - name: web
    role: worker
    zones: [us-east-2b]
    nodes: 2
    machine: m6a.large
    boot_disk: {type: gp3, size_gb: 40}
    options: {cloud_init_file: salt.yaml}
