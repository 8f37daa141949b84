# What the pools of Fabric's cluster modules inherit.
resource "google_container_cluster" "cluster" {
  name                      = var.name
  location                  = var.location
  node_locations            = var.node_locations
  description               = var.description
  min_master_version        = var.min_master_version
  resource_labels           = var.labels
  deletion_protection       = var.deletion_protection
  default_max_pods_per_node = var.max_pods_per_node
  network                   = var.vpc_config.network
  subnetwork                = var.vpc_config.subnetwork
  remove_default_node_pool  = true
  release_channel           = { channel = var.release_channel }

  # The importer reports these as left out.
  access_config   = var.access_config
  enable_features = var.enable_features
  private_config  = var.private_cluster_config
}

output "name" { value = google_container_cluster.cluster.name }
output "id" { value = google_container_cluster.cluster.id }
output "location" { value = var.location }
