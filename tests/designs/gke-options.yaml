# Sets every option of the target; gke-existing.yaml has those that need an existing network.
zonewright: 1
name: shop-production-europe-west1-checkout-ap
target: gke
region: us-central1
kubernetes: "1.36"
network: {cidr: 10.0.0.0/20, pods: 10.64.0.0/14, services: 10.43.0.0/20, nat: single}
access:
  api: public
  api_cidrs: [203.0.113.0/24]
  ssh_cidrs: [35.235.240.0/20]
  ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example]
control_plane: {zones: [us-central1-a, us-central1-b, us-central1-c]}
options:
  release_channel: STABLE
  description: The shop
  labels: {team: shop}
  maintenance_start: "03:00"
  maintenance_exclusions:
    sale: 2026-11-20/2026-12-05T18:00:00Z
    hold: 2026-01-01/end-of-support NO_MINOR_OR_NODE_UPGRADES
  encrypt_secrets: true
  dataplane_v2: false
  master_cidr: 172.16.0.0/28
groups:
  - name: Front end
    id: web
    role: worker
    zones: [us-central1-a, us-central1-b]
    nodes: 4
    autoscaling: {min: 2, max: 8, even: true}
    machine: n2-standard-4
    boot_disk: {type: pd-ssd, size_gb: 100}
    max_pods: 64
    labels: {example.com/tier: web}
    tags: {team: shop}
    options:
      blue_green: true
      blue_green_batch: 2
      blue_green_soak: 600
      image_streaming: true
      gvnic: true
      min_cpu_platform: Intel Ice Lake
      metadata: {owner: shop}
      ephemeral_ssd_count: 1
      auto_repair: false
      location_policy: ANY
      secure_boot: true
      integrity_monitoring: false
      boot_disk_kms_key: projects/p/locations/us-central1/keyRings/r/cryptoKeys/k
      create_service_account: true
      oauth_scopes: [https://www.googleapis.com/auth/logging.write]
      cpu_manager_policy: static
      cpu_cfs_quota: false
      cpu_cfs_quota_period: 50ms
      sysctls: {net.core.somaxconn: "2048"}
      network_tags: [web]
      pod_range_name: web-pods
      pod_range_cidr: 10.72.0.0/18
      reservation: SPECIFIC_RESERVATION
      reservation_key: googleapis.com/reservation-name
      reservation_values: [steady]
  - name: held
    role: worker
    zones: [us-central1-a]
    nodes: 1
    machine: n2-standard-4
    boot_disk: {type: pd-standard, size_gb: 100}
    kubernetes: "1.35"
    options:
      image_type: UBUNTU_CONTAINERD
      auto_upgrade: false
      local_ssd_count: 1
      workload_metadata: GCE_METADATA
      service_account: nodes@example.iam.gserviceaccount.com
      sole_tenant_group: ours
  - name: sandbox
    role: worker
    zones: [us-central1-a]
    nodes: 1
    machine: n4-standard-4
    boot_disk: {type: hyperdisk-balanced, size_gb: 100, iops: 4000, throughput_mibps: 200}
    options: {gvisor: true, preemptible: true}
  - name: a100
    role: worker
    zones: [us-central1-a]
    nodes: 1
    machine: a2-highgpu-1g
    boot_disk: {type: pd-balanced, size_gb: 200}
    options: {gpu_partition_size: 1g.5gb}
  - name: t4
    role: worker
    zones: [us-central1-a]
    nodes: 1
    machine: n1-standard-8
    gpu: {type: nvidia-tesla-t4, count: 2}
    boot_disk: {type: pd-balanced, size_gb: 200}
    taints: [{key: gpu, effect: PreferNoSchedule}]
  - name: windows
    role: worker
    zones: [us-central1-a]
    nodes: 1
    machine: n1-standard-4
    boot_disk: {type: pd-balanced, size_gb: 100}
    kubernetes: "1.36"
    options: {image_type: WINDOWS_LTSC_CONTAINERD, auto_upgrade: false}
  - name: scratch
    role: worker
    zones: [us-central1-a]
    nodes: 1
    machine: c3-standard-8-lssd
    boot_disk: {type: pd-balanced, size_gb: 100}
