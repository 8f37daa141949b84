zonewright: 1
name: salt
target: aws
region: us-east-2
kubernetes: "1.36"
network: {nat: none}
options: {install_kubernetes: false}
groups:
  - {name: masters, role: master, zones: [us-east-2a], nodes: 1, machine: m6a.large, boot_disk: {type: gp3, size_gb: 40}}
