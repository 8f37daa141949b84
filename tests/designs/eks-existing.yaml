# An existing VPC and private subnets, with one new public subnet.
zonewright: 1
name: existing
target: eks
region: us-east-2
kubernetes: "1.36"
network:
  existing: vpc-0abc
  subnets:
    us-east-2a: {id: subnet-0a, public_id: subnet-1a}
    us-east-2b: {id: subnet-0b, public_cidr: 10.0.200.0/24}
control_plane: {zones: [us-east-2a, us-east-2b]}
groups:
  - name: web
    role: worker
    zones: [us-east-2a, us-east-2b]
    nodes: 3
    machine: m5.large
    boot_disk: {type: gp3, size_gb: 80}
    options: {security_group_ids: [sg-0abc]}
options: {internet_gateway_id: igw-0abc}
