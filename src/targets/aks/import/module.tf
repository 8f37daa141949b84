# The cluster and pools that the module Azure/aks makes, with its defaults. Inputs go by their present and earlier names.
locals {
  scales = var.auto_scaling_enabled == null ? var.enable_auto_scaling : var.auto_scaling_enabled
}

resource "azurerm_kubernetes_cluster" "main" {
  name                      = var.cluster_name == null ? "${var.prefix}-aks" : var.cluster_name
  location                  = var.location
  resource_group_name       = var.resource_group_name
  kubernetes_version        = var.kubernetes_version
  sku_tier                  = var.sku_tier
  support_plan              = var.support_plan
  node_os_upgrade_channel   = var.node_os_channel_upgrade
  private_cluster_enabled   = var.private_cluster_enabled
  local_account_disabled    = var.local_account_disabled
  workload_identity_enabled = var.workload_identity_enabled
  tags                      = var.tags

  api_server_access_profile                        = { authorized_ip_ranges = var.api_server_authorized_ip_ranges }
  azure_active_directory_role_based_access_control = { admin_group_object_ids = var.rbac_aad_admin_group_object_ids }
  linux_profile                                    = { ssh_key = { key_data = var.public_ssh_key } }

  default_node_pool {
    name                         = coalesce(var.agents_pool_name, "nodepool")
    vm_size                      = coalesce(var.agents_size, "Standard_D2s_v3")
    zones                        = var.agents_availability_zones
    auto_scaling_enabled         = local.scales
    node_count                   = local.scales == true ? null : var.agents_count == null ? 2 : var.agents_count
    min_count                    = var.agents_min_count
    max_count                    = var.agents_max_count
    max_pods                     = var.agents_max_pods
    node_labels                  = var.agents_labels
    node_taints                  = var.agents_taints
    only_critical_addons_enabled = var.only_critical_addons_enabled
    orchestrator_version         = var.orchestrator_version
    os_disk_size_gb              = coalesce(var.os_disk_size_gb, 50)
    os_disk_type                 = var.os_disk_type
    os_sku                       = var.os_sku
    fips_enabled                 = var.default_node_pool_fips_enabled
    host_encryption_enabled      = var.host_encryption_enabled == null ? var.enable_host_encryption : var.host_encryption_enabled
    vnet_subnet_id               = var.vnet_subnet == null ? var.vnet_subnet_id : var.vnet_subnet.id
    pod_subnet_id                = var.pod_subnet == null ? var.pod_subnet_id : var.pod_subnet.id
    tags                         = merge(var.tags, var.agents_tags)
    temporary_name_for_rotation  = var.temporary_name_for_rotation
    upgrade_settings             = { max_surge = coalesce(var.agents_pool_max_surge, "10%") }
  }

  network_profile {
    network_plugin      = coalesce(var.network_plugin, "kubenet")
    network_plugin_mode = var.network_plugin_mode
    network_policy      = var.network_policy
    network_data_plane  = var.network_data_plane == null ? var.ebpf_data_plane : var.network_data_plane
    outbound_type       = var.net_profile_outbound_type
    pod_cidr            = var.net_profile_pod_cidr
    service_cidr        = var.net_profile_service_cidr
    dns_service_ip      = var.net_profile_dns_service_ip
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "pool" {
  for_each = var.node_pools == null ? {} : var.node_pools

  kubernetes_cluster_id   = azurerm_kubernetes_cluster.main.id
  name                    = each.value.name
  vm_size                 = each.value.vm_size
  mode                    = try(each.value.mode, null)
  zones                   = try(each.value.zones, null)
  node_count              = try(each.value.node_count, null)
  auto_scaling_enabled    = try(each.value.auto_scaling_enabled, each.value.enable_auto_scaling, null)
  min_count               = try(each.value.min_count, null)
  max_count               = try(each.value.max_count, null)
  max_pods                = try(each.value.max_pods, null)
  node_labels             = try(each.value.node_labels, null)
  node_taints             = try(each.value.node_taints, null)
  orchestrator_version    = try(each.value.orchestrator_version, null)
  os_disk_size_gb         = try(each.value.os_disk_size_gb, null)
  os_disk_type            = try(each.value.os_disk_type, null)
  os_sku                  = try(each.value.os_sku, null)
  os_type                 = try(each.value.os_type, null)
  priority                = try(each.value.priority, null)
  eviction_policy         = try(each.value.eviction_policy, null)
  spot_max_price          = try(each.value.spot_max_price, null)
  fips_enabled            = try(each.value.fips_enabled, null)
  host_encryption_enabled = try(each.value.host_encryption_enabled, each.value.enable_host_encryption, null)
  vnet_subnet_id          = try(each.value.vnet_subnet.id, each.value.vnet_subnet_id, null)
  pod_subnet_id           = try(each.value.pod_subnet.id, each.value.pod_subnet_id, null)
  tags                    = try(each.value.tags, null)
  upgrade_settings        = try(each.value.upgrade_settings, null)
}

output "aks_id" { value = azurerm_kubernetes_cluster.main.id }
output "aks_name" { value = azurerm_kubernetes_cluster.main.name }
