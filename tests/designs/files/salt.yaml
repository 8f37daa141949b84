#cloud-config
packages: [salt-minion]
