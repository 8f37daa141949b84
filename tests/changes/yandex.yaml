# Edits to the first template, and their impacts. src/diff/tests.rs gives the form.
- { set: { groups.1.machine.memory_gb: 64, groups.1.tags.team: a }, is: [rolling, in-place] }
- { set: { groups.0.machine.memory_gb: 64 }, is: [manual], alert: 3 etcd members }
- { set: { groups.0.options.strategy: opportunistic, groups.0.options.target_group: true }, is: [] }
- before: { groups.0.options.strategy: proactive, groups.0.upgrade.max_unavailable: 2 }
  set: { groups.0.machine.cores: 16 }
  is: [rolling]
  alert: several stop at once
- { set: { groups.1.gpu.count: 1 }, is: [replace-group] }
- { set: { access.api: public }, is: [manual], says: -replace=yandex_lb_network_load_balancer.api }
- { before: { groups.1.spot: true }, set: { groups.1.spot: false }, is: [rolling] }
- before: { groups.1.options.image_id: fd8old }
  set: { groups.1.options: {} }
  is: [manual]
  says: keeps the image
- { before: { groups.1.options.image_id: fd8old }, set: { groups.1.options.image_family: debian-12 }, is: [] }
- before: { groups.1.data_disks: [{ name: data, size_gb: 10 }], groups.1.upgrade: { max_surge: 0, max_unavailable: 1 } }
  set: { groups.1.options.data_disk_description: Cache }
  is: [rolling]
  loses: true
  says: makes its VMs again
- before: { groups.1.options.strategy: opportunistic }
  set: { groups.1.zones: [ru-central1-a] }
  is: [manual]
  says: only once you stop it
- { before: { groups.0.nodes: 1 }, set: { groups.0.boot_disk.size_gb: 80 }, is: [manual], loses: true, alert: Erases }
- { before: { groups.0.nodes: 1 }, set: { groups.0.machine.cores: 8 }, is: [manual] }
- before: { groups.0.nodes: 1 }
  set: { groups.0.options.target_group_name: api }
  is: [replace-group]
  loses: true
  alert: Erases
- before: { groups.1.data_disks: [{ size_gb: 10 }] }
  set: { access.ssh_keys: [ssh-ed25519 BBBB] }
  is: [manual]
  loses: true
  alert: Data disks
- before: { groups.0.nodes: 1, groups.0.upgrade.max_surge: 1, groups.0.options.strategy: proactive }
  set: { access.ssh_keys: [ssh-ed25519 BBBB] }
  is: [manual]
  loses: true
  alert: Erases
- before: { groups.1.data_disks: [{ size_gb: 10 }] }
  set: { groups.2: { name: more, role: master, zones: [ru-central1-a], nodes: 2, machine: { platform: standard-v3, cores: 4, memory_gb: 8 } } }
  is: [add]
  loses: true
  says: lists the servers
- { set: { options.cni: cilium }, is: [replace-cluster], loses: true }
