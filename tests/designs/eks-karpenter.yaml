# Every setting of a Karpenter pool, Bottlerocket and placement groups.
zonewright: 1
name: orders
target: eks
region: us-east-2
kubernetes: "1.36"
tags: {owner: platform}
access:
  ssh_keys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example"]
control_plane: {zones: [us-east-2a, us-east-2b]}
groups:
  - name: system
    role: worker
    zones: [us-east-2a, us-east-2b]
    nodes: 2
    machine: m6i.large
    boot_disk: {type: gp3, size_gb: 40}
    options: {placement: spread}
  - name: sealed
    role: worker
    zones: [us-east-2a]
    nodes: 1
    machine: m7g.large
    boot_disk: {type: gp3, size_gb: 60}
    max_pods: 20
    options: {os: bottlerocket}
  - name: general
    role: worker
    zones: [us-east-2a, us-east-2b]
    karpenter:
      requirements:
        - kubernetes.io/arch=amd64
        - karpenter.k8s.aws/instance-category in (c,m,r)
        - karpenter.k8s.aws/instance-size notin (medium,large)
        - karpenter.k8s.aws/instance-generation>5
        - karpenter.k8s.aws/instance-cpu<33
        - "!karpenter.k8s.aws/instance-local-nvme"
        - team
      limits: {cpu: "64", memory: 256Gi}
    spot: true
    boot_disk: {type: gp3, size_gb: 80, iops: 4000, throughput_mibps: 200}
    data_disks: [{type: gp3, size_gb: 100, mount: /data}]
    max_pods: 40
    labels: {tier: general}
    tags: {budget: web}
    options:
      weight: 10
      on_demand_fallback: true
      image_version: v20240807
      consolidation: WhenEmpty
      consolidate_after: 10m
      disruption_budget: "2"
      expire_after: Never
      termination_grace: 1h30m
      security_group_ids: [sg-0123456789abcdef0]
      kms_key_id: arn:aws:kms:us-east-2:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab
  - name: gpus
    role: worker
    zones: [us-east-2a]
    karpenter:
      requirements: [karpenter.k8s.aws/instance-gpu-name=l4]
      limits: {nvidia.com/gpu: "4"}
    boot_disk: {type: gp3, size_gb: 200}
    taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
    options: {os: bottlerocket, image_version: v1.20.4, placement: cluster}
