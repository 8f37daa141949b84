use serde_json::{Value, json};

use crate::import::tests::{expect, fields_lost};

#[test]
fn our_own_export_loses_no_field_unsaid() {
    assert_eq!(fields_lost(&super::super::TARGET), [""; 0]);
}

const CLUSTER: &str = r#"
    resource "azurerm_kubernetes_cluster" "main" {
      name     = "shop"
      location = "West Europe"
      default_node_pool {
        name                         = "default"
        vm_size                      = "Standard_D4s_v5"
        enable_auto_scaling          = true
        min_count                    = 2
        max_count                    = 5
        only_critical_addons_enabled = true
      }
      service_principal { client_secret = "hush" }
    }
    resource "azurerm_kubernetes_cluster_node_pool" "spot" {
      name                  = "spot"
      kubernetes_cluster_id = azurerm_kubernetes_cluster.main.id
      vm_size               = "Standard_D8s_v5"
      zones                 = [1, 2]
      node_count            = 4
      priority              = "Spot"
      node_labels           = { "kubernetes.azure.com/scalesetpriority" = "spot", tier = "batch" }
      node_taints           = ["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"]
    }"#;

#[test]
fn the_default_pool_and_spots_own_label_and_taint_are_understood() {
    let fields = [
        ("/region", json!("westeurope")),
        ("/options/default_pool", json!("default")),
        ("/groups/0/autoscaling", json!({"min": 2, "max": 5})),
        ("/groups/0/taints/0/key", json!("CriticalAddonsOnly")),
        ("/groups/1/zones", json!(["1", "2"])),
        ("/groups/1/spot", json!(true)),
        ("/groups/1/labels", json!({"tier": "batch"})),
        ("/groups/1/taints", Value::Null),
    ];
    expect("main.tf", CLUSTER, &fields, &["service_principal"]);
}

#[test]
fn a_call_of_the_published_module_is_read_without_its_code() {
    let call = r#"module "aks" {
      source                    = "Azure/aks/azurerm"
      cluster_name              = "shop"
      location                  = "eastus"
      agents_size               = "Standard_D4s_v5"
      agents_count              = 3
      agents_availability_zones = ["1", "2", "3"]
      node_pools                = { web = { name = "web", vm_size = "Standard_D8s_v5", node_count = 2 } }
    }"#;
    let fields = [
        ("/name", json!("shop")),
        ("/groups/0/nodes", json!(3)),
        ("/groups/0/zones", json!(["1", "2", "3"])),
        ("/groups/1/machine", json!("Standard_D8s_v5")),
    ];
    expect("main.tf", call, &fields, &[]);
}
