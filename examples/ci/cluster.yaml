# After an edit, run: zonewright export cluster.yaml --out infra
zonewright: 1
name: shop
target: gke
region: europe-west1
kubernetes: "1.36"
network: {cidr: 10.0.0.0/20, pods: 10.64.0.0/14, services: 10.43.0.0/20}
control_plane:
  zones: [europe-west1-b, europe-west1-c, europe-west1-d]
groups:
  - name: web
    role: worker
    zones: [europe-west1-b, europe-west1-c, europe-west1-d]
    nodes: 6
    autoscaling: {min: 3, max: 12}
    machine: e2-standard-4
    boot_disk: {type: pd-balanced, size_gb: 100}
