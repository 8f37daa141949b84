# A sound design, and the changes that fire each rule. src/check/tests.rs gives the form.
zonewright: 1
name: shop
target: eks
region: us-east-2
kubernetes: "1.36"
network: {cidr: 10.0.0.0/16, services: 172.20.0.0/16}
control_plane: {zones: [us-east-2a, us-east-2b, us-east-2c]}
groups:
  - name: web
    role: worker
    zones: [us-east-2a, us-east-2b, us-east-2c]
    nodes: 6
    autoscaling: {min: 3, max: 12}
    machine: m5.large
    boot_disk: {type: gp3, size_gb: 80}
  - name: batch
    role: worker
    zones: [us-east-2a]
    nodes: 2
    machine: m5.large
    taints: [{key: dedicated, value: batch, effect: NoSchedule}]
x-cases:
  - rule: error eks-cluster-zones
    fires: {control_plane.zones: [us-east-2a, us-east-2a]}
    quiet: {control_plane.zones: [us-east-2a, us-east-2b]}
  - rule: note eks-cluster-zones
    fires: {region: us-west-1, control_plane.zones: [us-west-1a, us-west-1b], groups.0.zones: [us-west-1a], groups.1.zones: [us-west-1a]}
    quiet: {region: us-east-2, control_plane.zones: [us-east-2a, us-east-2b], groups.0.zones: [us-east-2a], groups.1.zones: [us-east-2a]}
  - rule: warning version-support
    fires: {kubernetes: "1.34"}
    quiet: {kubernetes: "1.35"}
  - rule: warning eks-version
    fires: {kubernetes: 1.36.3+rke2r1}
    quiet: {kubernetes: 1.36.3}
  - rule: note eks-version
    fires: {groups.1.kubernetes: "1.35"}
    quiet: {groups.1.kubernetes: "1.36"}
  - rule: error eks-cluster-option
    fires: {options.log_types: [audits]}
    quiet: {options.log_types: [audit]}
  - rule: error eks-cluster-option
    fires: {options.admin_arns: ["arn:aws:sts::123456789012:assumed-role/admin/me"]}
    quiet: {options.admin_arns: ["arn:aws:iam::123456789012:role/admin"]}
  - rule: error eks-cluster-option
    fires: {options.secrets_kms_key: alias/secrets}
    quiet: {options.secrets_kms_key: "arn:aws:kms:us-east-2:123456789012:key/secrets"}
  - rule: warning eks-no-administrator
    fires: {options.creator_admin: false}
    quiet: {options.admin_arns: ["arn:aws:iam::123456789012:user/admin"]}
  - rule: error eks-service-range
    fires: {network.services: 172.32.0.0/16}
    quiet: {network.services: 172.31.0.0/16}
  - rule: error service-range-size
    fires: {network.services: 172.20.0.0/25}
    quiet: {network.services: 172.20.0.0/24}
  - rule: error ranges-overlap
    fires: {network.services: 10.0.128.0/20}
    quiet: {network.services: 10.1.0.0/20}
  - rule: warning eks-pod-addresses
    fires: {network.subnets.us-east-2b: 10.0.16.0/24, groups.0.autoscaling.max: 24}
    quiet: {groups.0.autoscaling.max: 21}
  - rule: warning eks-pod-addresses
    fires: {network.cidr: 10.0.0.0/21}
    quiet: {network.cidr: 10.0.0.0/20}
  - rule: error eks-image
    fires: {groups.0.machine: m6g.large, groups.0.options.ami_type: AL2023_x86_64_STANDARD}
    quiet: {groups.0.options.ami_type: AL2023_ARM_64_STANDARD}
  - rule: error eks-image
    fires: {groups.1.machine: g5.xlarge, groups.1.options.ami_type: AL2023_x86_64_STANDARD}
    quiet: {groups.1.options.ami_type: AL2023_x86_64_NVIDIA}
  - rule: note eks-image
    fires: {groups.1.machine: zz12g.large}
    others: 1
    quiet: {groups.1.options.ami_type: AL2023_ARM_64_STANDARD}
  - rule: error eks-alternative-machines
    fires: {groups.0.options.alternative_machines: [m6g.large]}
    quiet: {groups.0.options.alternative_machines: [m6i.large]}
  - rule: warning eks-alternative-machines
    fires: {groups.0.options.alternative_machines: [m5.xlarge]}
    quiet: {groups.0.autoscaling: null}
  - rule: error eks-alternative-machines
    fires: {groups.1.options.alternative_machines: [m5a.large, m5a.xlarge, m5a.2xlarge, m5a.4xlarge, m6i.large, m6i.xlarge, m6i.2xlarge, m6i.4xlarge, m6a.large, m6a.xlarge, m6a.2xlarge, m6a.4xlarge, c5.large, c5.xlarge, c5.2xlarge, c5.4xlarge, r5.large, r5.xlarge, r5.2xlarge, r5.4xlarge]}
    quiet: {groups.1.options.alternative_machines.0: m5.large}
  - rule: note eks-alternative-machines
    fires: {groups.1.spot: true}
    quiet: {groups.1.options.alternative_machines: [m5a.large]}
  - rule: warning eks-pods-per-node
    fires: {groups.0.machine: t3.micro}
    quiet: {groups.0.machine: t3.small}
  - rule: warning eks-pods-per-node
    fires: {groups.0.max_pods: 30}
    quiet: {groups.0.max_pods: 29}
  - rule: error eks-labels-and-taints
    fires: {groups.0.labels: {tier: ""}}
    quiet: {groups.0.labels: {tier: a}}
  - rule: error eks-labels-and-taints
    fires: {groups.1.taints.0.key: example.com/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
    quiet: {groups.1.taints.0.key: example.com/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
  - rule: error eks-labels-and-taints
    fires: {groups.1.taints: [{key: k0, effect: NoSchedule}, {key: k1, effect: NoSchedule}, {key: k2, effect: NoSchedule}, {key: k3, effect: NoSchedule}, {key: k4, effect: NoSchedule}, {key: k5, effect: NoSchedule}, {key: k6, effect: NoSchedule}, {key: k7, effect: NoSchedule}, {key: k8, effect: NoSchedule}, {key: k9, effect: NoSchedule}, {key: k10, effect: NoSchedule}, {key: k11, effect: NoSchedule}, {key: k12, effect: NoSchedule}, {key: k13, effect: NoSchedule}, {key: k14, effect: NoSchedule}, {key: k15, effect: NoSchedule}, {key: k16, effect: NoSchedule}, {key: k17, effect: NoSchedule}, {key: k18, effect: NoSchedule}, {key: k19, effect: NoSchedule}, {key: k20, effect: NoSchedule}, {key: k21, effect: NoSchedule}, {key: k22, effect: NoSchedule}, {key: k23, effect: NoSchedule}, {key: k24, effect: NoSchedule}, {key: k25, effect: NoSchedule}, {key: k26, effect: NoSchedule}, {key: k27, effect: NoSchedule}, {key: k28, effect: NoSchedule}, {key: k29, effect: NoSchedule}, {key: k30, effect: NoSchedule}, {key: k31, effect: NoSchedule}, {key: k32, effect: NoSchedule}, {key: k33, effect: NoSchedule}, {key: k34, effect: NoSchedule}, {key: k35, effect: NoSchedule}, {key: k36, effect: NoSchedule}, {key: k37, effect: NoSchedule}, {key: k38, effect: NoSchedule}, {key: k39, effect: NoSchedule}, {key: k40, effect: NoSchedule}, {key: k41, effect: NoSchedule}, {key: k42, effect: NoSchedule}, {key: k43, effect: NoSchedule}, {key: k44, effect: NoSchedule}, {key: k45, effect: NoSchedule}, {key: k46, effect: NoSchedule}, {key: k47, effect: NoSchedule}, {key: k48, effect: NoSchedule}, {key: k49, effect: NoSchedule}, {key: k50, effect: NoSchedule}]}
    quiet: {groups.1.taints.50: null}
  - rule: error eks-upgrade
    fires: {groups.0.nodes: 300, groups.0.autoscaling.max: 300, groups.0.upgrade.max_unavailable: 101}
    quiet: {groups.0.upgrade.max_unavailable: 100}
  - rule: note eks-upgrade
    fires: {groups.0.upgrade.max_surge: 2}
    quiet: {groups.0.upgrade.max_surge: 1}
  - rule: error eks-user-data
    fires: {access.ssh_keys: [&key "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment a long comment end", *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key, *key]}
    quiet: {access.ssh_keys.0: null}
  - rule: note eks-zone-share
    fires: {groups.0.nodes: 2, groups.0.autoscaling: {min: 0, max: 2}}
    quiet: {groups.0.autoscaling.max: 3}
  - rule: note eks-zone-share
    fires: {groups.1.nodes: 451, network.subnets.us-east-2a: 10.0.128.0/18}
    quiet: {groups.1.nodes: 450}
  - rule: warning unknown-machine
    fires: {groups.0.machine: m6g.larg, groups.0.options.ami_type: AL2023_x86_64_STANDARD}
    quiet: {groups.0.machine: m6i.large}
    fix: ""
  - rule: warning unknown-machine
    fires: {groups.0.machine: m6g.larg, groups.0.options.ami_type: AL2023_ARM_64_STANDARD}
    quiet: {groups.0.machine: m6g.large}
    fix: Use m6g.large
  - rule: warning version-support
    fires: {kubernetes: "1.39"}
    quiet: {kubernetes: "1.36"}
    fix: Set kubernetes to 1.36
  - rule: warning eks-cluster-zones
    fires: {region: us-east-1, control_plane.zones: [us-east-1a, us-east-1e], groups.0.zones: [us-east-1a], groups.1.zones: [us-east-1a]}
    quiet: {control_plane.zones.1: us-east-1b}
  - rule: error eks-labels-and-taints
    fires: {groups.0.labels: {eks.amazonaws.com/pool: web}}
    quiet: {groups.0.labels: {alpha.eks.amazonaws.com/pool: web}}
  - rule: error eks-labels-and-taints
    fires: {groups.0.labels: {kubernetes.io/os: linux}}
    quiet: {groups.0.labels: {node.kubernetes.io/os: linux}}
  - rule: warning eks-alternative-machines
    fires: {region: us-west-2, control_plane.zones: [us-west-2a, us-west-2b], groups.0.zones: [us-west-2a, us-west-2b, us-west-2c], groups.1.zones: [us-west-2a], groups.0.machine: m6i.xlarge, groups.0.options.alternative_machines: [m5.xlarge, d3en.xlarge]}
    at: groups.web.options.alternative_machines.1
    quiet: {options.prefix_delegation: true}
  - rule: warning eks-alternative-machines
    fires: {groups.1.machine: m5.8xlarge, groups.1.options.alternative_machines: [m5.4xlarge]}
    quiet: {groups.1.max_pods: 200}
  - rule: warning eks-add-ons
    fires: {options.default_storage_class: true}
    quiet: {options.ebs_csi: true}
  - rule: warning eks-add-ons
    fires: {options.addon_versions: {aws-ebs-csi-driver: v1.2.3-eksbuild.4}}
    quiet: {options.ebs_csi: true}
  - rule: error eks-add-ons
    fires: {options.addon_versions: {core-dns: v1.2.3-eksbuild.4}}
    quiet: {options.addon_versions: {coredns: v1.2.3-eksbuild.4}}
  - rule: error eks-add-ons
    fires: {options.addon_versions: {coredns: v1.2.3}}
    quiet: {options.addon_versions: {coredns: v1.2.3-eksbuild.10}}
  - rule: warning eks-add-ons
    fires: {options.addon_versions: {kube-proxy: v1.35.0-eksbuild.1}}
    quiet: {kubernetes: "1.35"}
  - rule: error ebs-volume
    fires: {groups.0.boot_disk: {type: io1, size_gb: 50}}
    quiet: {groups.0.boot_disk.iops: 1000}
  - rule: warning ec2-offering
    fires: {groups.0.machine: z1d.large}
    quiet: {groups.0.machine: m5.large}
  - rule: error vpc-layout
    fires: {network.cidr: 10.0.0.0/15}
    quiet: {network.cidr: 10.0.0.0/16}
  - rule: note single-nat
    fires: {network.nat: single}
    quiet: {network.nat: per-zone}
  - rule: error aws-id
    fires: {groups.0.options.security_group_ids: [web]}
    quiet: {groups.0.options.security_group_ids: [sg-0abc]}
  - rule: warning eks-existing-subnets
    fires: {existing_cluster: shop}
    quiet: {network.existing: vpc-0a, network.subnets: &ids {us-east-2a: {id: subnet-0a}, us-east-2b: {id: subnet-0b}, us-east-2c: {id: subnet-0c}}}
  - rule: error adopted-pool-replaced
    at: groups.batch.machine
    fires: {existing_cluster: shop, network.existing: vpc-0a, network.subnets: *ids, groups.1.options: &adopted {adopted_name: batch, adopted_role: "arn:aws:iam::123456789012:role/nodes", adopted_subnets: [subnet-0a],
      adopted_as: {cluster: shop, zones: us-east-2a, instance_types: m5.large, ami_type: AL2_x86_64, capacity_type: ON_DEMAND, disk_size: "80", disks: 80 GB gp3}}, groups.1.machine: m5.xlarge}
    quiet: {groups.1.machine: m5.large}
  - rule: error adopted-pool-replaced
    at: groups.batch.zones
    fires: {existing_cluster: shop, network.existing: vpc-0a, network.subnets: *ids, groups.1.options: *adopted, groups.1.zones: [us-east-2b]}
    quiet: {groups.1.zones: [us-east-2a], groups.1.nodes: 3}
  - rule: error adopted-pool-replaced
    at: groups.batch.spot
    fires: {existing_cluster: shop, network.existing: vpc-0a, network.subnets: *ids, groups.1.options: *adopted, groups.1.spot: true}
    quiet: {groups.1.spot: false}
  - rule: error adopted-pool-replaced
    at: groups.batch.boot_disk.size_gb
    fires: {existing_cluster: shop, network.existing: vpc-0a, network.subnets: *ids, groups.1.options: *adopted, groups.1.boot_disk: {size_gb: 81}}
    quiet: {groups.1.boot_disk: {size_gb: 80}}
  - rule: error adopted-pool-replaced
    at: groups.batch.options.ami_type
    fires: {existing_cluster: shop, network.existing: vpc-0a, network.subnets: *ids, groups.1.options: *adopted, groups.1.options.ami_type: AL2023_x86_64_STANDARD}
    quiet: {groups.1.options.ami_type: null}
  - rule: error adopted-pool-replaced
    at: groups.batch.options.adopted_role
    fires: {existing_cluster: shop, network.existing: vpc-0a, network.subnets: *ids, groups.1.options: *adopted, groups.1.options.adopted_role: null}
    quiet: {groups.1.options: *adopted}
  - rule: error adopted-pool-replaced
    at: groups.batch.options.adopted_name
    fires: {existing_cluster: shop, network.existing: vpc-0a, network.subnets: *ids, groups.1.options: *adopted, groups.1.options.adopted_as.cluster: other}
    quiet: {existing_cluster: other}
  - rule: warning eks-adopted-setting
    at: groups.batch.boot_disk
    fires: {existing_cluster: shop, network.existing: vpc-0a, network.subnets: *ids, groups.1.options: *adopted, groups.1.data_disks: [{size_gb: 9}]}
    quiet: {groups.1.data_disks: null}
  - rule: warning workload-pending
    fires: {workloads: [{name: api, replicas: 2, requests: {cpu: 1781m}}]}
    quiet: {workloads.0.requests.cpu: 1780m}
    at: workloads.api.requests
  - rule: note workload-waits-for-nodes
    fires: {workloads: [{name: api, replicas: 7, requests: {cpu: 1100m}}]}
    quiet: {workloads.0.replicas: 6}
    at: groups.web.nodes
    fix: Start web with 7 nodes
  - rule: warning workload-pending-at-peak
    fires: {workloads: [{name: api, replicas: 2, max_replicas: 13, requests: {cpu: 1100m}}]}
    quiet: {workloads.0.max_replicas: 12}
    at: workloads.api.max_replicas
    fix: Raise web's maximum to 13
  - rule: warning workload-zone-loss
    fires: {groups.0.autoscaling.max: 6, workloads: [{name: api, replicas: 5, requests: {cpu: 1100m}}]}
    quiet: {workloads.0.replicas: 4}
    at: workloads.api.replicas
    fix: Raise web's maximum to 8
  - rule: warning workload-tight-fit
    fires:
      groups.0.autoscaling.max: 6
      workloads: [{name: large, replicas: 3, requests: {cpu: 1500m}}, {name: small, replicas: 6, requests: {cpu: 700m}}]
    quiet: {workloads.1.replicas: 3}
    at: groups.web.autoscaling.max
    others: 2
  - rule: warning workload-blocks-upgrade
    fires: {workloads: [{name: api, replicas: 2, budgets: [{name: api, min_available: "2"}]}]}
    quiet: {workloads.0.replicas: 3}
    at: workloads.api.budgets.0
  - rule: warning workload-down-in-upgrade
    fires:
      groups.1.upgrade: {max_surge: 0, max_unavailable: 1}
      groups.1.labels: {work: batch}
      workloads:
        - {name: job, replicas: 2, requests: {cpu: 1100m}, node_selector: {work: batch}, tolerations: [{key: dedicated, operator: Exists}]}
    quiet: {workloads.0.replicas: 1}
    at: groups.batch.upgrade.max_surge
    others: 1
  - rule: warning workload-invalid
    fires: {workloads: [{name: api, requests: {memory: 1GB}}]}
    quiet: {workloads.0.requests.memory: 1G}
    at: workloads.api.requests.memory
  - rule: note workload-not-modelled
    fires: {workloads: [{name: db, not_modelled: [Its operator adds a pod.]}]}
    quiet: {workloads.0.not_modelled: null}
  - rule: warning workload-limit
    fires: {workloads: [{name: api, max_replicas: 500001}]}
    quiet: {workloads.0.max_replicas: 5}
    at: workloads
  - rule: error eks-bottlerocket
    fires: {groups.0.options: {os: bottlerocket, ami_type: AL2023_x86_64_STANDARD}}
    quiet: {groups.0.options.ami_type: null}
  - rule: warning eks-bottlerocket
    fires: {groups.0.options.os: bottlerocket, groups.0.data_disks: [{size_gb: 50, mount: /data}]}
    quiet: {groups.0.data_disks.0.mount: null}
  - rule: error eks-placement-group
    fires: {groups.0.options.placement: cluster}
    quiet: {groups.0.options.placement: null, groups.1.options.placement: cluster}
  - rule: warning eks-placement-group
    fires: {groups.1.options.placement: spread, groups.1.nodes: 7}
    quiet: {groups.1.nodes: 6}
  - rule: error karpenter-pool
    fires: {groups.1.karpenter: &pool {requirements: [karpenter.k8s.aws/instance-family=m6i], limits: {cpu: "16"}}}
    quiet: {groups.1.nodes: null, groups.1.machine: null}
    fix: Leave that to Karpenter
  - rule: error karpenter-requirements
    fires: {groups.1: &group {name: batch, role: worker, zones: [us-east-2a], karpenter: *pool}, groups.1.karpenter.requirements.1: "arch: amd64"}
    quiet: {groups.1.karpenter.requirements.1: kubernetes.io/arch=amd64}
  - rule: error karpenter-requirements
    fires: {groups.1: *group, groups.1.karpenter.requirements.1: karpenter.k8s.aws/instance-cpus>2}
    quiet: {groups.1.karpenter.requirements.1: karpenter.k8s.aws/instance-cpu>2}
  - rule: error karpenter-requirements
    fires: {groups.1: *group, groups.1.karpenter.requirements.1: karpenter.sh/capacity-type=spot}
    quiet: {groups.1.karpenter.requirements.1: null, groups.1.spot: true}
  - rule: error karpenter-requirements
    fires: {groups.1: *group, groups.1.karpenter.requirements: [karpenter.k8s.aws/instance-category=m, karpenter.k8s.aws/instance-gpu-count>0]}
    quiet: {groups.1.karpenter.requirements.0: karpenter.k8s.aws/instance-category=g}
  - rule: error karpenter-requirements
    fires: {groups.1: *group, groups.1.karpenter.requirements.1: topology.k8s.aws/zone-id=use2-az1}
    quiet: {groups.1.karpenter.requirements.1: null}
  - rule: error karpenter-requirements
    fires: {groups.1: *group, groups.1.karpenter.requirements.1: team=b, groups.1.labels: {team: a}}
    quiet: {groups.1.karpenter.requirements.1: "team in (a,b)"}
  - rule: error karpenter-setting
    fires: {groups.1: *group, groups.1.labels: {topology.kubernetes.io/zone: us-east-2a}}
    quiet: {groups.1.labels: {team: a}, groups.1.options.image_version: v20240807}
  - rule: note karpenter-setting
    fires: {groups.1: *group, groups.1.options.image_version: v20240807, options.prefix_delegation: true}
    quiet: {groups.1.max_pods: 110}
  - rule: warning karpenter-requirements
    fires: {groups.1: *group, groups.1.karpenter.requirements.0: karpenter.k8s.aws/instance-category=m}
    quiet: {groups.1.karpenter.requirements.1: kubernetes.io/arch=arm64}
    fix: Keep to x86
  - rule: error karpenter-limits
    fires: {groups.1: *group, groups.1.karpenter.limits.cpu: "1"}
    quiet: {groups.1.karpenter.limits.cpu: "2"}
  - rule: error karpenter-limits
    fires: {groups.1: *group, groups.1.karpenter.limits.memory: 64GB}
    quiet: {groups.1.karpenter.limits.memory: 64Gi}
  - rule: warning karpenter-limits
    fires: {groups.1: *group, groups.1.karpenter.limits: null, network.subnets: {us-east-2a: 10.0.128.0/18}}
    quiet: {groups.1.karpenter.limits.nodes: "5"}
  - rule: warning karpenter-limits
    fires: {groups.1: *group, groups.1.max_pods: 30}
    quiet: {groups.1.max_pods: 29}
  - rule: error karpenter-setting
    fires: {groups.1: *group, groups.1.options.expire_after: 30d}
    quiet: {groups.1.options.expire_after: 720h30m}
  - rule: error karpenter-setting
    fires: {groups.1: *group, groups.1.options.image_version: v1.20.4}
    quiet: {groups.1.options.os: bottlerocket}
  - rule: error karpenter-setting
    fires: {groups.1: *group, groups.1.tags: {karpenter.sh/nodepool: a}}
    quiet: {groups.1.tags: {karpenter.sh/discovery: a}}
  - rule: warning karpenter-setting
    fires: {groups.1.options.weight: 5}
    quiet: {groups.1.options.weight: null}
  - rule: error karpenter-controller
    fires: {groups.1: *group, groups.0.taints: [{key: dedicated, effect: NoSchedule}]}
    quiet: {groups.0.taints.0.key: CriticalAddonsOnly}
    fix: Add a system group
  - rule: warning karpenter-controller
    fires: {groups.1: *group, groups.0.autoscaling.min: 1}
    quiet: {groups.0.autoscaling.min: 2}
