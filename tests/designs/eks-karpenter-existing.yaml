# A pool of a cluster that runs Karpenter already.
zonewright: 1
name: shop
target: eks
region: us-east-2
kubernetes: "1.36"
existing_cluster: shop
control_plane: {zones: [us-east-2a, us-east-2b]}
groups:
  - name: burst
    role: worker
    zones: [us-east-2a, us-east-2b]
    karpenter:
      requirements: ["node.kubernetes.io/instance-type in (m6i.large,m6i.xlarge)"]
      limits: {nodes: "10"}
    options: {node_class: default}
