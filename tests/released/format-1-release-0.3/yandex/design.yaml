zonewright: 1
name: shop
target: yandex
region: ru-central1
kubernetes: v1.36.2+rke2r1
network: {nat: single, dns: 10.43.0.53, subnets: {ru-central1-b: 10.0.200.0/24}}
access:
  api_cidrs: [192.168.0.0/24]
  ssh_cidrs: [192.168.0.0/24]
  ssh_keys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA example]
options:
  cni: cilium
  cluster_domain: shop.local
  etcd_snapshot_hours: 6
  etcd_snapshots_kept: 20
  api_address: 10.0.200.250
  api_names: [k8s.example.com]
groups:
  - name: api
    role: control-plane
    zones: [ru-central1-a, ru-central1-b]
    nodes: 2
    machine: {platform: standard-v3, cores: 4, memory_gb: 8, core_fraction: 100}
    boot_disk: {type: network-ssd, size_gb: 40}
  - name: etcd
    role: etcd
    zones: [ru-central1-d, ru-central1-a, ru-central1-b]
    nodes: 3
    machine: {platform: standard-v3, cores: 2, memory_gb: 8, core_fraction: 100}
    boot_disk: {type: network-ssd-io-m3, size_gb: 93}
    options: {hostname: "etcd-{instance.index_in_zone}.{instance.zone_id}"}
  - name: web
    role: worker
    zones: [ru-central1-a, ru-central1-b]
    nodes: 2
    autoscaling: {min: 2, max: 6, even: true}
    machine: {platform: standard-v3, cores: 2, memory_gb: 5, core_fraction: 50}
    boot_disk: {type: network-hdd, size_gb: 40}
    data_disks: [{name: data, type: network-ssd, size_gb: 100, mount: /data}]
    kubernetes: "1.35"
    max_pods: 60
    labels: {tier: web}
    options:
      cloud_name: web
      description: The shop's front end
      group_labels: {role: worker}
      vm_name: web-{instance.short_id}
      boot_disk_description: Boot disk
      data_disk_description: Data disk
      image_family: ubuntu-2204-lts
      metadata: {serial-port-enable: "1"}
      max_creating: 3
      max_deleting: 2
      startup_duration: 120
      strategy: opportunistic
      health_port: 10256
      health_path: /healthz
      health_interval: 20
      health_timeout: 5
      healthy_threshold: 3
      unhealthy_threshold: 6
      max_checking_health_duration: 900
      target_group: true
      target_group_name: web-targets
      target_group_description: For ingress
      max_opening_traffic_duration: 600
      ignore_health_checks: true
      cpu_target: 60
      measurement_duration: 120
      warmup_duration: 100
      stabilization_duration: 900
      network_type: SOFTWARE_ACCELERATED
      security_group_ids: [enpexample]
      deletion_protection: true
      service_account_id: ajeexample
      gce_http_token: false
      aws_v1_http_endpoint: false
  - name: gpu
    role: worker
    zones: [ru-central1-a]
    nodes: 1
    machine: {platform: standard-v3-t4, cores: 8, memory_gb: 32, core_fraction: 100}
    gpu: {count: 1}
    spot: true
    boot_disk: {type: network-ssd, size_gb: 100}
    options: {image_id: fd8example, gce_http_endpoint: false, aws_v1_http_token: true}
