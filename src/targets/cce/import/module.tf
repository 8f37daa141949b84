# Hands the inputs of a call to the importer as they are.
resource "flexibleengine_cce_module" "cluster" {
  cluster_name           = var.cluster_name
  cluster_version        = var.cluster_version
  cluster_desc           = var.cluster_desc
  cluster_type           = var.cluster_type
  cluster_eip            = var.cluster_eip
  cluster_flavor         = var.cluster_flavor
  container_network_type = var.container_network_type
  availability_zone      = var.availability_zone
  vpc_id                 = var.vpc_id
  network_id             = var.network_id
  node_os                = var.node_os
  node_runtime           = var.node_runtime
  key_pair               = var.key_pair
  annotations            = var.annotations
  extend_param           = var.extend_param
  nodes_list             = var.nodes_list
  node_pool_list         = var.node_pool_list
}
