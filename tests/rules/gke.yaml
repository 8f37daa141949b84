# A sound design, and the changes that fire each rule. src/check/tests.rs gives the form.
zonewright: 1
name: shop
target: gke
region: europe-west1
kubernetes: "1.36"
network: {cidr: 10.0.0.0/20, pods: 10.64.0.0/14, services: 10.43.0.0/20}
control_plane: {zones: [europe-west1-b, europe-west1-c, europe-west1-d]}
groups:
  - name: web
    role: worker
    zones: [europe-west1-b, europe-west1-c, europe-west1-d]
    nodes: 6
    machine: e2-standard-4
    boot_disk: {type: pd-balanced, size_gb: 100}
  - name: batch
    role: worker
    zones: [europe-west1-b, europe-west1-c]
    nodes: 2
    autoscaling: {min: 0, max: 10}
    machine: n2-highmem-16
    taints: [{key: dedicated, value: batch, effect: NoSchedule}]
x-cases:
  - rule: error unknown-key
    fires: {groups.0.spott: true}
    quiet: {groups.0.spott: null, groups.0.x-spott: true}
  - rule: error unknown-key
    fires: {groups.0.lables: 3}
    quiet: {groups.0.lables: null}
  - rule: error invalid-value
    fires: {groups.1.taints.0.effect: NO_SCHEDULE}
    quiet: {groups.1.taints.0.effect: NoExecute}
  - rule: error invalid-value
    fires: {groups.0.role: wroker}
    quiet: {groups.0.role: worker}
  - rule: warning unsupported-setting
    fires: {groups.0.data_disks: [{size_gb: 0, type: none}]}
    quiet: {groups.0.data_disks: []}
  - rule: warning unsupported-setting
    fires: {network.dns: 10.43.0.11}
    quiet: {network.dns: 10.43.0.10}
  - rule: error invalid-name
    fires: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
    quiet: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
  - rule: error invalid-name
    fires: {groups.0.name: Web Front}
    quiet: {groups.0.id: web}
  - rule: error duplicate-group
    fires: {groups.1.name: web}
    quiet: {groups.1.name: web2}
  - rule: error duplicate-group
    fires: {groups.1.id: web}
    quiet: {groups.1.id: jobs}
  - rule: error unknown-region
    fires: {region: europe-west2}
    quiet: {region: europe-west1}
  - rule: warning unknown-region
    fires: {region: mars1, control_plane.zones: [mars1-a], groups.0.zones: [mars1-a], groups.1.zones: [mars1-a]}
    quiet: {region: us-east1, control_plane.zones: [us-east1-b], groups.0.zones: [us-east1-b], groups.1.zones: [us-east1-b]}
    others: 1
  - rule: error invalid-zone
    fires: {groups.1.zones.1: us-central1-a}
    quiet: {groups.1.zones.1: europe-west1-d}
  - rule: error invalid-zone
    fires: {groups.1.zones.1: europe-west1-a}
    quiet: {groups.1.zones.1: europe-west1-d}
  - rule: warning invalid-zone
    fires: {groups.1.zones.1: europe-west1-b}
    quiet: {groups.1.zones.1: null}
  - rule: error invalid-zone
    fires: {groups.0.zones: []}
    quiet: {groups.0.zones: [europe-west1-b]}
  - rule: error invalid-zone
    fires: {control_plane: null}
    quiet: {control_plane.zones: [europe-west1-b]}
  - rule: warning control-plane-zones
    fires: {control_plane.zones: [europe-west1-b]}
    quiet: {control_plane.zones.1: europe-west1-c}
  - rule: warning gke-control-plane
    fires: {control_plane.zones.2: null}
    quiet: {control_plane.zones.2: europe-west1-d}
  - rule: error managed-control-plane
    fires: {groups.0.role: master}
    quiet: {groups.0.role: worker}
  - rule: warning no-workers
    fires: {groups.0.nodes: 0, groups.1.nodes: 0, groups.1.taints: null}
    quiet: {groups.1.nodes: 2}
  - rule: warning all-workers-tainted
    fires: {groups.0.taints: [{key: a, effect: NoExecute}]}
    quiet: {groups.0.taints.0.effect: PreferNoSchedule}
  - rule: warning all-workers-tainted
    fires: {groups.0.machine: g2-standard-4, groups.0.zones: [europe-west1-b]}
    quiet: {groups.1.taints: null}
  - rule: error autoscaling-limits
    fires: {groups.1.autoscaling.min: 11}
    quiet: {groups.1.autoscaling.min: 10, groups.1.nodes: 10}
  - rule: error autoscaling-limits
    fires: {groups.1.nodes: 12}
    quiet: {groups.1.nodes: 10}
  - rule: warning autoscaling-limits
    fires: {groups.1.autoscaling.min: 3}
    quiet: {groups.1.autoscaling.min: 2}
  - rule: error autoscaling-limits
    fires: {groups.1.autoscaling.max: 0, groups.1.nodes: 0}
    quiet: {groups.1.autoscaling.max: 1}
  - rule: error group-too-large
    fires: {groups.1.autoscaling.max: 2001}
    quiet: {groups.1.autoscaling.max: 2000}
  - rule: error uneven-zones
    fires: {groups.0.nodes: 4}
    quiet: {groups.0.nodes: 3}
  - rule: error uneven-zones
    fires: {groups.1.nodes: 3}
    quiet: {groups.1.nodes: 4}
  - rule: error uneven-zones
    fires: {groups.1.autoscaling: {min: 0, max: 9, even: true}}
    quiet: {groups.1.autoscaling.even: false}
  - rule: warning unknown-machine
    fires: {groups.0.machine: e2-standard-3}
    quiet: {groups.0.machine: n2-custom-4-8192}
  - rule: error unknown-machine
    fires: {groups.0.machine: E2-standard-4}
    quiet: {groups.0.machine: e2-custom-medium-4096}
  - rule: error unknown-machine
    fires: {groups.0.machine: {platform: standard-v3, cores: 2, memory_gb: 4}}
    quiet: {groups.0.machine: e2-medium}
  - rule: warning machine-not-in-zone
    fires: {groups.1.machine: g2-standard-4, groups.1.zones.1: europe-west1-d}
    quiet: {groups.1.zones.1: europe-west1-c}
  - rule: warning restricted-machine
    fires: {region: mars1, control_plane.zones: [mars1-a, mars1-b, mars1-c], groups.0.zones: [mars1-a], groups.1.zones: [mars1-a], groups.0.machine: n1-ultramem-40}
    quiet: {groups.0.machine: n1-highmem-32}
    others: 1
  - rule: error disk-type
    fires: {groups.0.machine: n4-standard-4}
    quiet: {groups.0.boot_disk.type: hyperdisk-balanced}
  - rule: error disk-size
    fires: {groups.0.boot_disk.size_gb: 14}
    quiet: {groups.0.boot_disk.size_gb: 15}
  - rule: error disk-size
    fires: {groups.0.boot_disk.size_gb: 11, kubernetes: "1.35"}
    quiet: {groups.0.boot_disk.size_gb: 12}
  - rule: error disk-speed
    fires: {groups.0.boot_disk.iops: 3000}
    quiet: {groups.0.boot_disk.type: hyperdisk-balanced, groups.0.machine: n4-standard-4}
  - rule: error gke-hyperdisk
    fires: {groups.0.machine: n4-standard-4, groups.0.boot_disk: {type: hyperdisk-balanced, size_gb: 20, iops: 10001}}
    quiet: {groups.0.boot_disk.iops: 10000}
  - rule: error gke-hyperdisk
    fires: {groups.0.machine: n4-standard-4, groups.0.boot_disk: {type: hyperdisk-balanced, iops: 3000, throughput_mibps: 751}}
    quiet: {groups.0.boot_disk.throughput_mibps: 750}
  - rule: error invalid-version
    fires: {kubernetes: latest}
    quiet: {kubernetes: 1.36.3-gke.1480000}
  - rule: error invalid-version
    fires: {kubernetes: v1.20.8-rancher1-2}
    quiet: {kubernetes: v1.36.3}
  - rule: warning version-support
    fires: {kubernetes: "1.38"}
    quiet: {kubernetes: "1.37"}
  - rule: warning version-support
    fires: {kubernetes: "1.33", options.release_channel: EXTENDED}
    quiet: {kubernetes: "1.34"}
  - rule: error gke-version
    fires: {kubernetes: "1.33"}
    quiet: {kubernetes: "1.34"}
  - rule: error gke-version
    fires: {kubernetes: v1.36.3+rke2r1}
    quiet: {kubernetes: 1.36.3}
  - rule: error version-skew
    fires: {groups.0.kubernetes: "1.33"}
    quiet: {groups.0.kubernetes: "1.34"}
  - rule: error version-skew
    fires: {groups.0.kubernetes: "1.37"}
    quiet: {groups.0.kubernetes: "1.36"}
  - rule: error invalid-range
    fires: {network.pods: 10.64.0.0/33}
    quiet: {network.pods: 10.64.0.0/16}
  - rule: error invalid-range
    fires: {network.pods: 10.65.0.0/14}
    quiet: {network.pods: 10.68.0.0/14}
  - rule: error invalid-range
    fires: {access.api_cidrs: [10.1.1.1]}
    quiet: {access.api_cidrs: [10.1.1.1/32]}
  - rule: error invalid-subnet
    fires: {network.subnets.europe-west1-b: 10.0.0.0/24}
    quiet: {network.subnets: {europe-west1: 10.0.0.0/24}}
  - rule: error invalid-subnet
    fires: {network.subnets.europe-west1.id: nodes}
    quiet: {network.existing: main}
  - rule: error service-range-size
    fires: {network.services: 10.44.0.0/15}
    quiet: {network.services: 10.44.0.0/16}
  - rule: error service-range-size
    fires: {network.services: 10.44.0.0/29}
    quiet: {network.services: 10.44.0.0/28}
  - rule: error ranges-overlap
    fires: {network.services: 10.0.15.0/24}
    quiet: {network.services: 10.0.16.0/24}
  - rule: warning no-nat
    fires: {network.nat: none}
    quiet: {network.existing: main}
  - rule: error max-pods
    fires: {groups.0.max_pods: 513}
    quiet: {groups.0.max_pods: 512}
  - rule: warning max-pods
    fires: {groups.0.max_pods: 7}
    quiet: {groups.0.max_pods: 8}
  - rule: warning scale-envelope
    fires: {groups.0.max_pods: 111}
    quiet: {groups.0.max_pods: 110}
  - rule: warning scale-envelope
    fires: {network.pods: 10.64.0.0/12, groups.1.autoscaling.max: 1358}
    quiet: {groups.1.autoscaling.max: 1357}
  - rule: error pod-range-exhausted
    fires: {network.pods: 10.64.0.0/22}
    quiet: {network.pods: 10.64.0.0/21}
  - rule: warning pod-range-exhausted
    fires: {network.pods: 10.64.0.0/20, groups.1.autoscaling.max: 9}
    quiet: {groups.1.autoscaling.max: 8}
  - rule: error subnet-exhausted
    fires: {network.cidr: 10.0.0.0/29}
    quiet: {network.cidr: 10.0.0.0/28}
  - rule: warning subnet-exhausted
    fires: {network.cidr: 10.0.0.0/27, groups.1.autoscaling.max: 20}
    quiet: {groups.1.autoscaling.max: 19}
  - rule: error invalid-label
    fires: {groups.0.labels.tier: front end}
    quiet: {groups.0.labels.tier: ""}
  - rule: error invalid-label
    fires: {groups.0.labels: {Example.com/tier: web}}
    quiet: {groups.0.labels: {example.com/Tier: web}}
  - rule: error reserved-label
    fires: {groups.0.labels: {node-role.kubernetes.io/worker: "true"}}
    quiet: {groups.0.labels: {a.node.kubernetes.io/b: c, notk8s.io/a: b}}
  - rule: error invalid-taint
    fires: {groups.1.taints.0.effect: null}
    quiet: {groups.1.taints.0.effect: NoExecute}
  - rule: error invalid-taint
    fires: {groups.1.taints.1: {key: dedicated, effect: NoSchedule}}
    quiet: {groups.1.taints.1.effect: NoExecute}
  - rule: error invalid-tag
    fires: {groups.0.tags.team: Shop}
    quiet: {groups.0.tags.team: магазин}
  - rule: warning no-room-to-upgrade
    fires: {groups.0.upgrade.max_surge: 0}
    quiet: {groups.0.upgrade.max_unavailable: 1}
  - rule: warning disruptive-upgrade
    fires: {groups.0.upgrade.max_unavailable: 3}
    quiet: {groups.0.upgrade.max_unavailable: 2}
  - rule: warning open-to-the-world
    fires: {access: {api: public, api_cidrs: [0.0.0.0/0]}}
    quiet: {access.api_cidrs: [203.0.113.0/24]}
  - rule: warning unreachable-api
    fires: {access.api: public}
    quiet: {access.api_cidrs: [203.0.113.7/32]}
  - rule: error invalid-ssh-key
    fires: {access.ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA]}
    quiet: {access.ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA laptop]}
  - rule: error secret-in-design
    fires: {options.description: BEGIN PRIVATE KEY}
    quiet: {options.description: BEGIN PUBLIC KEY}
  - rule: warning quota
    fires: {quotas.vms: 17}
    quiet: {quotas.vms: 18}
  - rule: warning quota
    fires: {quotas.vcpu: 1000}
    quiet: {quotas: {vcpus: 1000}}
  - rule: note accept-entry
    fires: {accept: [{code: no-nat, reason: Proxy.}]}
    quiet: {network.nat: none}
  - rule: warning accept-entry
    fires: {network.nat: none, accept: [{code: no-nat, path: network}]}
    quiet: {accept.0.reason: Proxy.}
  - rule: error gke-cluster-option
    fires: {options.maintenance_start: "3:00"}
    quiet: {options.maintenance_start: "23:59"}
  - rule: error gke-gpu
    fires: {groups.1.gpu.type: nvidia-tesla-t4}
    quiet: {groups.1.machine: n1-standard-8}
  - rule: error gke-gpu
    fires: {groups.1.machine: g2-standard-4, groups.1.gpu.count: 2}
    quiet: {groups.1.gpu.count: 1}
  - rule: warning gke-gpu
    fires: {groups.1.machine: n1-standard-64, groups.1.gpu: {type: nvidia-tesla-t4, count: 2}}
    quiet: {groups.1.gpu.count: 4}
  - rule: error gke-local-ssd
    fires: {groups.1.machine: c3-standard-8, groups.1.options.ephemeral_ssd_count: 2}
    quiet: {groups.1.machine: c3-standard-8-lssd}
  - rule: error gke-range
    fires: {options.master_cidr: 172.16.0.0/27}
    quiet: {options.master_cidr: 172.16.0.0/28}
  - rule: error gke-range
    fires: {options.pods_range_name: pods}
    quiet: {network.existing: main, network.subnets.europe-west1.id: nodes, options.services_range_name: services}
  - rule: warning gke-range
    fires: {groups.1.options.pod_range_cidr: 10.8.0.0/21}
    quiet: {groups.1.autoscaling.max: 7}
  - rule: error gke-default-pool
    fires: {network.pods: 10.64.0.0/23, groups.0.max_pods: 8, groups.1.max_pods: 8}
    quiet: {network.pods: 10.64.0.0/22}
  - rule: error gke-private-api
    fires: {access.api_cidrs: [172.32.0.0/16]}
    quiet: {access.api_cidrs: [172.31.0.0/16]}
  - rule: warning gke-auto-upgrade
    fires: {groups.0.kubernetes: "1.35"}
    quiet: {groups.0.kubernetes: null}
  - rule: warning gke-option-conflict
    fires: {groups.1.spot: true, groups.1.options.reservation: ANY_RESERVATION}
    quiet: {groups.1.options.reservation: NO_RESERVATION}
  - rule: error gke-option-conflict
    fires: {groups.1.options.reservation: SPECIFIC_RESERVATION}
    quiet: {groups.1.options.reservation_values: [jobs]}
  - rule: error gke-pool-option
    fires: {groups.0.options.metadata.user-data: a}
    quiet: {groups.0.options.metadata: {user_data: a}}
  - rule: error gke-pool-option
    fires: {groups.0.labels: {akkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv, bkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv, ckkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv, dkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv, ekkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv, fkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv, gkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv, hkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv, last: vvvvvvvvvvvvv}}
    quiet: {groups.0.labels.last: vvvvvvvvvvvv}
  - rule: error gke-machine
    fires: {groups.0.machine: f1-micro}
    quiet: {groups.0.machine: e2-small}
  - rule: warning gke-machine
    fires: {groups.0.machine: e2-micro}
    quiet: {groups.0.machine: e2-small}
  - rule: warning gke-machine
    fires: {groups.0.machine: custom-1-1792}
    quiet: {groups.0.machine: custom-1-2048}
  - rule: warning gke-machine
    fires: {groups.1.machine: c4-standard-288-metal, groups.1.boot_disk.type: hyperdisk-balanced, groups.1.zones: [europe-west1-b]}
    quiet: {groups.1.machine: c4-standard-288}
  - rule: error gke-cpu-platform
    fires: {groups.0.options.min_cpu_platform: Intel Skylake}
    quiet: {groups.0.machine: n1-standard-4}
  - rule: error gke-cpu-platform
    fires: {groups.1.options: {min_cpu_platform: Intel Ice Lake, sole_tenant_group: ours}}
    quiet: {groups.1.options.sole_tenant_group: null}
  - rule: warning gke-cpu-platform
    fires: {groups.1.options.min_cpu_platform: AMD Milan}
    quiet: {groups.1.machine: n2d-standard-4}
  - rule: warning gke-cpu-platform
    fires: {groups.1.options.min_cpu_platform: Intel Icelake}
    quiet: {groups.1.options.min_cpu_platform: Intel Ice Lake}
    fix: Use Intel Ice Lake
  - rule: error gke-system-pool
    fires: {groups.0.options.image_type: WINDOWS_LTSC_CONTAINERD, groups.1.options.image_type: WINDOWS_LTSC_CONTAINERD}
    quiet: {groups.0.options: null}
    others: 1
  - rule: error gke-system-pool
    fires: {groups.0.options.gvisor: true, groups.1.options.image_type: WINDOWS_LTSC_CONTAINERD}
    quiet: {groups.0.options: null}
    others: 1
  - rule: warning untainted-group-empty
    fires: {groups.1.options.gvisor: true, groups.0.nodes: 0, groups.0.autoscaling: {min: 0, max: 3}}
    quiet: {groups.0.nodes: 3}
  - rule: error gke-windows
    fires: {groups.1.options.image_type: WINDOWS_LTSC_CONTAINERD, groups.1.machine: g1-small}
    quiet: {groups.1.machine: n1-standard-2}
    others: 1
  - rule: warning gke-windows
    fires: {groups.1.options.image_type: WINDOWS_LTSC_CONTAINERD, groups.1.machine: n4-standard-4, groups.1.boot_disk.type: hyperdisk-balanced}
    quiet: {groups.1.machine: c3-standard-4}
  - rule: error gke-windows
    fires: {groups.1.options.image_type: WINDOWS_LTSC_CONTAINERD, groups.1.max_pods: 111}
    quiet: {groups.1.max_pods: 110}
  - rule: warning gke-windows
    fires: {groups.1.options.image_type: WINDOWS_LTSC_CONTAINERD, groups.1.options.ephemeral_ssd_count: 2}
    quiet: {groups.1.options.image_type: null}
  - rule: note gke-windows
    fires: {groups.1.options.image_type: WINDOWS_LTSC_CONTAINERD}
    quiet: {options.dataplane_v2: false}
  - rule: warning gke-secure-boot
    fires: {groups.1.machine: g2-standard-8, groups.1.options: {image_type: UBUNTU_CONTAINERD, secure_boot: true}}
    quiet: {groups.1.options.image_type: null}
  - rule: warning gke-secure-boot
    fires: {groups.1.machine: n1-standard-8, groups.1.gpu.type: nvidia-tesla-t4, groups.1.options: {image_type: UBUNTU_CONTAINERD, secure_boot: true}}
    quiet: {groups.1.gpu: null}
  - rule: error gke-local-ssd
    fires: {groups.1.options: {local_ssd_count: 2, ephemeral_ssd_count: 2}}
    quiet: {groups.1.options.local_ssd_count: 0}
  - rule: error gke-local-ssd
    fires: {groups.0.machine: e2-custom-4-8192, groups.0.options.local_ssd_count: 1}
    quiet: {groups.0.machine: n2-custom-4-8192}
  - rule: warning gke-local-ssd
    fires: {groups.1.options.local_ssd_count: 1}
    quiet: {groups.1.machine: n2-highmem-8}
  - rule: warning gke-local-ssd
    fires: {groups.1.machine: g2-standard-24, groups.1.options.ephemeral_ssd_count: 1}
    quiet: {groups.1.options.ephemeral_ssd_count: 2}
  - rule: warning gke-gpu
    fires: {groups.1.machine: g2-standard-8, groups.1.options.gpu_partition_size: 1g.5gb}
    quiet: {groups.1.machine: a2-highgpu-1g}
  - rule: error gke-range
    fires: {network.existing: main, network.subnets.europe-west1.id: nodes, options: {pods_range_name: both, services_range_name: both}}
    quiet: {options.services_range_name: services}
  - rule: error gke-range
    fires: {network.existing: main, network.subnets.europe-west1.id: nodes, options.pods_range_name: pods}
    quiet: {options.services_range_name: services}
  - rule: error gke-range
    fires: {network.existing: main, network.subnets.europe-west1.id: nodes, options: {pods_range_name: pods, services_range_name: services}, groups.1.options.pod_range_name: services}
    quiet: {groups.1.options.pod_range_name: pods}
  - rule: error gke-range
    fires: {network.existing: main, network.subnets.europe-west1.id: nodes, options: {pods_range_name: pods, services_range_name: services}, groups.1.options: {pod_range_name: pods, pod_range_cidr: 10.8.0.0/16}}
    quiet: {groups.1.options.pod_range_name: batch}
  - rule: warning gke-version
    fires: {kubernetes: 1.36.3-gke.900, groups.0.kubernetes: 1.36.3-gke.1000}
    quiet: {kubernetes: 1.36.3-gke.1000}
    others: 1
  - rule: warning gke-option-conflict
    fires: {groups.0.options.sole_tenant_group: ours}
    quiet: {groups.0.machine: n2-standard-4}
  - rule: warning gke-option-conflict
    fires: {groups.1.options.sole_tenant_group: ours, groups.1.spot: true}
    quiet: {groups.1.spot: false}
  - rule: error gke-pool-option
    fires: {groups.0.options.metadata.enable-os-login: "true"}
    quiet: {groups.0.options.metadata: {enable-oslogin: "true"}}
  - rule: error gke-pool-option
    fires: {groups.0.options.cpu_cfs_quota_period: 1001ms}
    quiet: {groups.0.options.cpu_cfs_quota_period: 1s}
  - rule: error gke-pool-option
    fires: {groups.1.options.gvisor: true, groups.1.labels: {sandbox.gke.io/runtime: gvisor}}
    quiet: {groups.1.labels: null}
  - rule: error gke-pool-option
    fires: {groups.1.taints.0.key: sandbox.gke.io/runtime}
    quiet: {groups.1.taints.0.key: sandbox}
  - rule: warning gke-sysctl
    fires: {groups.0.options.sysctls: {net.ipv4.ip_forward: "1"}}
    quiet: {groups.0.options.sysctls: {net.ipv4.tcp_tw_reuse: "1", vm.swappiness: "1"}}
  - rule: error gke-kms-key
    fires: {options.secrets_kms_key: projects/p/locations/global/keyRings/r/cryptoKeys/k}
    quiet: {options.secrets_kms_key: projects/p/locations/europe-west1/keyRings/r/cryptoKeys/k}
  - rule: error gke-kms-key
    fires: {groups.0.options.boot_disk_kms_key: disks}
    quiet: {groups.0.options.boot_disk_kms_key: projects/p/locations/europe-west1/keyRings/r/cryptoKeys/disks}
  - rule: error gke-maintenance-exclusion
    fires: {options.maintenance_exclusions.sale: 2026-11-20/2026-12-05}
    quiet: {options.maintenance_start: "03:00"}
  - rule: error gke-maintenance-exclusion
    fires: {options.maintenance_start: "03:00", options.maintenance_exclusions.sale: 2027-02-01/2027-02-29}
    quiet: {options.maintenance_exclusions.sale: 2028-02-01/2028-02-29}
  - rule: error gke-maintenance-exclusion
    fires: {options.maintenance_start: "03:00", options.maintenance_exclusions.sale: 2026-11-20/2026-11-20}
    quiet: {options.maintenance_exclusions.sale: 2026-11-20/2026-11-20T00:00:01Z}
  - rule: error gke-maintenance-exclusion
    fires: {options.maintenance_start: "03:00", options.maintenance_exclusions.sale: 2026-12-01/2027-03-02}
    quiet: {options.maintenance_exclusions.sale: 2026-12-01/2027-03-01}
  - rule: error gke-maintenance-exclusion
    fires: {options.maintenance_start: "03:00", options.maintenance_exclusions.hold: 2026-12-01/end-of-support}
    quiet: {options.maintenance_exclusions.hold: 2026-12-01/end-of-support NO_MINOR_UPGRADES}
  - rule: warning gke-maintenance-exclusion
    fires: {options.maintenance_start: "03:00", options.maintenance_exclusions.hold: 2026-12-01/2027-08-09 NO_MINOR_UPGRADES}
    quiet: {options.maintenance_exclusions.hold: 2026-12-01/2027-08-08 NO_MINOR_UPGRADES}
  - rule: error gke-maintenance-exclusion
    fires: {options.maintenance_start: "03:00", options.maintenance_exclusions: {a: 2027-01-01/2027-01-02, b: 2027-02-01/2027-02-02, c: 2027-03-01/2027-03-02, d: 2027-04-01/2027-04-02}}
    quiet: {options.maintenance_exclusions.d: null}
  - rule: warning small-boot-disk
    fires: {groups.0.boot_disk.size_gb: 19}
    quiet: {groups.0.boot_disk.size_gb: 20}
  - rule: warning untainted-group-empty
    fires: {groups.0.nodes: 0, groups.0.autoscaling: {min: 0, max: 6}}
    at: groups.web.nodes
    fix: Keep 3 nodes running
    quiet: {groups.1.taints.0.effect: PreferNoSchedule}
  - rule: warning unfilled-placeholder
    fires: {x-placeholders: [groups.batch.machine]}
    at: groups.batch.machine
    quiet: {x-placeholders: []}
  - rule: warning unfilled-placeholder
    fires: {options.description: <change_me>}
    quiet: {options.description: null, x-note: <change_me>}
  - rule: error terraform-expression
    fires: {network.existing: "${data.google_compute_network.main.id}"}
    quiet: {network.existing: main}
  - rule: warning terraform-expression
    fires: {options.description: "For ${var.env}"}
    quiet: {options.description: For $5}
  - rule: error id-of-another-region
    fires: {network.existing: main, network.subnets: {europe-west1: {id: projects/p/regions/us-east1/subnetworks/nodes, cidr: 10.0.0.0/20}}}
    quiet: {network.subnets.europe-west1.id: projects/p/regions/europe-west1/subnetworks/nodes}
  - rule: error adopted-pool-replaced
    fires:
      existing_cluster: shop
      groups.0.spot: true
      groups.0.options: &adopted
        service_account: default
        adopted_pool: projects/p/locations/europe-west1/clusters/shop/nodePools/web-1
        adopted_settings: {service_account: default}
    at: groups.web.spot
    quiet: {groups.0.spot: false, groups.0.machine: e2-standard-8}
  - rule: error adopted-pool-replaced
    fires:
      existing_cluster: shop
      groups.0.options: *adopted
      groups.0.options.adopted_pool: projects/p/locations/europe-west1-b/clusters/shop/nodePools/web-1
    quiet: {groups.0.options.adopted_pool: projects/p/locations/europe-west1/clusters/shop/nodePools/web-1}
  - rule: error adopted-pool-replaced
    fires: {groups.0.options: *adopted}
    quiet: {existing_cluster: shop}
  - rule: error adopted-pool-replaced
    fires: {existing_cluster: shop, groups.0.options: *adopted, groups.1.options: *adopted}
    fix: Make this a new pool
    quiet: {groups.1.options.adopted_pool: projects/p/locations/europe-west1/clusters/shop/nodePools/web-2}
  - rule: error adopted-pool-replaced
    fires: {existing_cluster: shop, groups.0.options.adopted_pool: web}
    quiet: {groups.0.options: *adopted}
  - rule: warning gke-adopted-setting-kept
    fires:
      existing_cluster: shop
      groups.0.options:
        service_account: default
        adopted_pool: projects/p/locations/europe-west1/clusters/shop/nodePools/web-1
        adopted_settings: {service_account: default, flex_start: kept}
    quiet: {groups.0.options.adopted_settings.flex_start: null}
  - rule: error gke-range
    fires: {groups.0.options.pod_range_name: more}
    quiet: {existing_cluster: shop}
  - rule: error gke-range
    fires: {network.existing: main, network.subnets: {europe-west1: {id: nodes}}, options.pods_range_name: pods}
    quiet: {network.services: 34.118.224.0/20}
  - rule: error pod-range-exhausted
    fires: {existing_cluster: shop, network.pods: 10.64.0.0/23}
    quiet: {network.pods: null, groups.0.nodes: 900}
  - rule: error subnet-exhausted
    fires: {existing_cluster: shop, network.cidr: 10.0.0.0/29}
    quiet: {network.cidr: null}
  - rule: error ranges-overlap
    fires: {existing_cluster: shop, network.cidr: 10.43.0.0/20}
    quiet: {network.services: null}
  - rule: error invalid-zone
    fires: {control_plane: null}
    quiet: {existing_cluster: shop}
  - rule: warning all-workers-tainted
    fires: {groups.0.taints: [{key: dedicated, value: web, effect: NoSchedule}]}
    quiet: {existing_cluster: shop}
  - rule: warning gke-option-conflict
    fires: {groups.0.options.blue_green_soak: 60}
    quiet: {groups.0.options.blue_green: true}
