zonewright: 1
name: salt
target: yandex
region: kz1
kubernetes: "1.36"
network: {existing: enpnetwork, subnets: {kz1-a: {id: e9bsubnet}}, nat: none}
access: {api: public, api_cidrs: [203.0.113.7/32]}
options: {install_kubernetes: false}
groups:
  - name: masters
    role: master
    zones: [kz1-a]
    nodes: 3
    machine: {platform: standard-v3, cores: 2, memory_gb: 4, core_fraction: 100}
    boot_disk: {type: network-ssd, size_gb: 40}
    options: {cloud_init_file: salt.yaml, public_ip: true}
