# Edits to the first template, and their impacts. src/diff/tests.rs gives the form.
- { before: { kubernetes: "1.35" }, set: { kubernetes: "1.36" }, is: [rolling] }
- { set: { groups.0.labels.tier: a }, is: [manual] }
- { set: { groups.1.labels.tier: a }, is: [rolling] }
- { before: { groups.0.nodes: 1 }, set: { groups.0.machine: m6a.4xlarge }, is: [manual], loses: true, alert: Erases }
- { set: { options.kube_controller_manager_args: { node-cidr-mask-size: "23" } }, is: [manual], says: pod block }
- { set: { options.kube_controller_manager_args: { node-cidr-mask-size-ipv4: "24" } }, is: [rolling] }
- { set: { options.kubelet_args: { kube-reserved: cpu=1 } }, is: [rolling], says: drained and replaced }
- { set: { options.ebs_csi_driver: false }, is: [manual], says: Move the data }
- { before: { options.ebs_csi_driver: false }, set: { options.ebs_csi_driver: true }, is: [in-place] }
- { set: { options.boot_lookups: false }, is: [] }
- { before: { groups.1.data_disks: [{ size_gb: 10 }] }, set: { options.boot_lookups: false }, is: [rolling], loses: true }
- { before: { groups.1.boot_disk.iops: 4000 }, set: { groups.1.boot_disk.iops: null }, is: [manual], says: 3000 IOPS }
- { before: { options.description: Shop }, set: { options.description: null }, is: [manual], says: Clear }
- before: { groups.0.nodes: 1 }
  set: { options.kube_controller_manager_args: { node-cidr-mask-size: "23" } }
  is: [manual]
  loses: true
- { set: { options.cni: cilium }, is: [replace-cluster], loses: true }
