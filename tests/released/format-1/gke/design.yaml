zonewright: 1
name: orders
target: gke
region: us-central1
kubernetes: "1.36"
protect: true
x-owner: {team: platform, ticket: 4211}
network: {cidr: 10.20.0.0/20, pods: 10.64.0.0/14, services: 10.43.0.0/20, nat: single}
access:
  api: public
  api_cidrs: [203.0.113.0/24]
  ssh_cidrs: [35.235.240.0/20]
  ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example]
control_plane: {zones: [us-central1-a, us-central1-b, us-central1-c]}
groups:
  - name: storefront
    id: web
    role: worker
    zones: [us-central1-a, us-central1-b, us-central1-c]
    nodes: 6
    autoscaling: {min: 3, max: 12, even: true}
    machine: n2-standard-4
    boot_disk: {type: pd-ssd, size_gb: 100}
    max_pods: 64
    upgrade: {max_surge: 2, max_unavailable: 0}
    labels: {example.com/tier: web}
    tags: {team: orders}
    options:
      image_streaming: true
      secure_boot: true
      create_service_account: true
      sysctls: {net.core.somaxconn: "2048"}
      network_tags: [web]
      pod_range_name: web-pods
      pod_range_cidr: 10.72.0.0/18
  - name: training
    role: worker
    zones: [us-central1-a]
    nodes: 1
    autoscaling: {min: 0, max: 4}
    machine: n1-standard-8
    gpu: {type: nvidia-tesla-t4, count: 2}
    spot: true
    boot_disk: {type: pd-balanced, size_gb: 200}
    taints: [{key: dedicated, value: training, effect: NoSchedule}]
  - name: legacy
    role: worker
    zones: [us-central1-b]
    nodes: 1
    machine: e2-standard-4
    kubernetes: "1.35"
    options: {image_type: UBUNTU_CONTAINERD, auto_upgrade: false}
options:
  release_channel: STABLE
  description: Takes and ships orders
  labels: {team: platform}
  maintenance_start: "03:00"
accept:
  - {code: gke-auto-upgrade, path: groups.legacy, reason: Upgraded by hand until the vendor supports 1.36.}
