# Edits to the first template, and their impacts. src/diff/tests.rs gives the form.
- { set: { groups.1.max_pods: 110, network.dns: 10.43.0.10 }, is: [] }
- { set: { groups.0.machine: m6a.4xlarge }, is: [manual], alert: 3 etcd members }
- { set: { groups.1.machine: m6a.4xlarge }, is: [rolling] }
- { before: { groups.1.options.instance_refresh: false }, set: { groups.1.spot: true }, is: [new-nodes-only] }
- { before: { groups.1.data_disks: [{ size_gb: 10 }] }, set: { groups.1.spot: true }, is: [rolling], loses: true }
- { set: { groups.0.boot_disk.size_gb: 500 }, is: [in-place] }
- { set: { groups.0.boot_disk.size_gb: 20 }, is: [refused] }
- { set: { groups.0.nodes: 5 }, is: [in-place] }
- { set: { groups.0.nodes: 1 }, is: [manual], loses: true, alert: quorum }
- { set: { groups.0.id: servers }, is: [replace-group], loses: true, alert: 3 of 3 }
- { before: { groups.0.zones: [a, b, c] }, set: { groups.0.zones: [c, b, a] }, is: [] }
- { before: { groups.0.zones: [a, b] }, set: { groups.0.zones: [b, a] }, is: [manual], loses: true }
- { before: { kubernetes: "1.35" }, set: { kubernetes: "1.36" }, is: [manual] }
- { before: { kubernetes: "1.36" }, set: { kubernetes: "1.35" }, is: [refused] }
- { before: { groups.0.nodes: 1 }, set: { groups.0.machine: m6a.4xlarge }, is: [manual], loses: true, says: Restore }
- { before: { groups.0.nodes: 1 }, set: { groups.0.labels.a: b }, is: [manual], loses: true, alert: Erases }
- { before: { groups.0.nodes: 1 }, set: { groups.0.options.private_ips: [10.0.0.9] }, is: [manual], loses: true }
- { before: { groups.0.nodes: 1 }, set: { options.key_pair: ops }, is: [manual], loses: true, says: Restore }
- { before: { groups.0.nodes: 1 }, set: { groups.0.boot_disk.size_gb: 500 }, is: [in-place] }
- { set: { groups.0.nodes: 7 }, is: [in-place], says: etcd-s3-retention }
- { set: { groups.1.spot: true }, is: [rolling], says: after a drain }
- { before: { options.drain_on_termination: false }, set: { groups.1.spot: true }, is: [rolling], says: without a drain }
- { set: { options.drain_on_termination: false }, is: [manual], says: addons_manifest }
- { set: { options.ebs_csi_driver: false }, is: [manual], says: Move the data }
- { set: { options.reserve_resources: false }, is: [rolling] }
- { before: { groups.1.data_disks: [{ size_gb: 10 }] }, set: { options.boot_lookups: false }, is: [rolling], loses: true }
- { before: { groups.0.boot_disk.iops: 4000 }, set: { groups.0.boot_disk.iops: null }, is: [manual], says: 3000 IOPS }
- before: { groups.1.options.image_id: ami-0abc, prices: { nat: 9 } }
  set: { region: eu-west-2 }
  is: [replace-cluster]
  loses: true
  alert: 'old region: "groups.web.options.image_id" and "prices"'
- { before: { groups.0.nodes: 1 }, set: { options.reserve_resources: false }, is: [rolling], says: erases the cluster }
- { set: { options.etcd_snapshots_kept: 10 }, is: [manual], says: etcd-s3-retention }
- set: { groups.2: { name: more, role: master, zones: [eu-west-1a], nodes: 2, machine: m6a.xlarge } }
  is: [add]
  says: etcd-s3-retention
- { set: { options.cni: cilium }, is: [replace-cluster], loses: true }
