use serde_json::json;

use crate::import::tests::{expect, fields_lost};

#[test]
fn our_own_export_loses_no_field_unsaid() {
    assert_eq!(fields_lost(&super::super::TARGET), [""; 0]);
}

#[test]
fn a_node_group_for_each_zone_is_one_group() {
    let code = r#"
        resource "yandex_kubernetes_cluster" "main" {
          name = "shop"
          master {
            version = "1.33"
            zonal { zone = "ru-central1-a" }
          }
        }
        resource "yandex_kubernetes_node_group" "web" {
          for_each    = toset(["ru-central1-a", "ru-central1-b"])
          name        = "web-${each.key}"
          cluster_id  = yandex_kubernetes_cluster.main.id
          node_taints = ["tier=web:NoSchedule"]
          instance_template {
            platform_id = "standard-v3"
            resources {
              cores  = 4
              memory = 8
            }
            metadata = { user-data = "hush" }
          }
          scale_policy {
            auto_scale {
              min     = 1
              initial = 2
              max     = 3
            }
          }
          allocation_policy {
            location { zone = each.key }
          }
        }"#;
    let fields = [
        ("/target", json!("yandex-managed")),
        ("/control_plane/zones", json!(["ru-central1-a"])),
        ("/groups/0/name", json!("web")),
        ("/groups/0/nodes", json!(4)),
        ("/groups/0/autoscaling", json!({"min": 2, "max": 6})),
        ("/groups/0/taints/0/value", json!("web")),
    ];
    expect("main.tf", code, &fields, &["user-data"]);
}
