use serde_json::Value;

use crate::Workspace;

const CLUSTER: &str = r#"
variable "disk" { default = 50 }
resource "google_container_cluster" "main" {
  name                     = "shop"
  location                 = "europe-west1-b"
  min_master_version       = "1.36"
  remove_default_node_pool = true
  description              = file("secret.yaml")
}
module "pool" {
  source  = "../pool"
  cluster = google_container_cluster.main.id
  disk    = var.disk
}
"#;

const POOL: &str = r#"
variable "cluster" {}
variable "disk" {}
resource "google_container_node_pool" "web" {
  name       = "web"
  cluster    = var.cluster
  node_count = terraform.workspace == "live" ? 4 : 2
  node_config {
    machine_type = "e2-standard-4"
    disk_size_gb = var.disk
  }
}
"#;

fn repository() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("infra/main.tf", CLUSTER);
    workspace.write("infra/secret.yaml", "eksctl.io/ not-to-be-read: [");
    workspace.write("infra/small.tfvars", "# Too small.\ndisk = 10\n");
    workspace.write("pool/main.tf", POOL);
    workspace
}

#[test]
fn import_follows_local_modules_and_the_users_choices() {
    let workspace = repository();
    let group = |flags: &str| {
        let run = workspace.run(&format!("import infra --format json{flags}"));
        assert!(run.err.contains("pool/main.tf:4: groups.web") && run.err.contains("Do not apply"), "{run:?}");
        assert!(!(run.out.clone() + &run.err).contains("not-to-be-read"));
        let design: Value = serde_json::from_str(&run.out).unwrap();
        [&design["groups"][0]["nodes"], &design["groups"][0]["boot_disk"]["size_gb"]]
            .map(|number| number.as_u64().unwrap())
    };
    assert_eq!(group(""), [2, 50]);
    assert_eq!(group(" --workspace live --var-file infra/small.tfvars"), [4, 10]);
    assert_eq!(group(" --var disk=70 --var-file infra/small.tfvars"), [2, 70]);
}

#[test]
fn check_points_at_the_line_that_set_the_value() {
    let run = repository().run("check infra --var-file infra/small.tfvars --format json");
    let finding = &serde_json::from_str::<Value>(&run.out).unwrap()["findings"][0];
    assert_eq!(run.status, 1);
    assert_eq!([&finding["code"], &finding["file"]], ["disk-size", "infra/small.tfvars"]);
    assert_eq!(finding["line"], 2);
}

#[test]
fn what_cannot_be_imported_names_the_cause() {
    let workspace = repository();
    workspace.write("broken/main.tf", "locals {\n  a = = 1\n}\n");
    workspace.write("other/main.tf", "resource \"digitalocean_kubernetes_cluster\" \"main\" {}\n");
    for (line, cause) in [
        ("import broken", "broken/main.tf:2"),
        ("import other", "It has digitalocean_kubernetes_cluster"),
        ("import infra --cluster store", "Use shop"),
        ("import infra --var-file none.tfvars", "none.tfvars: Cannot read it"),
    ] {
        let run = workspace.run(line);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{line}: {run:?}");
    }
}

#[test]
fn inputs_of_a_published_module_that_are_not_read_are_named() {
    let call = "module \"pool\" {\n source = \"x//gke-nodepool\"\n cluster_name = \"shop\"\n novelty = 1\n}\n";
    let run = Workspace::new().pipe(call, "import -");
    assert!(run.err.contains("stdin.tf:1: Inputs of this module that are not read: novelty."), "{run:?}");
}

#[test]
fn a_workspace_that_was_not_named_is_reported() {
    let workspace = repository();
    let says_so = |line| workspace.run(line).err.contains("pool/main.tf:7: the workspace is \"default\"");
    assert!(says_so("import infra") && says_so("check infra") && !says_so("import infra --workspace default"));
}

#[test]
fn endings_may_be_in_upper_case() {
    let workspace = Workspace::new();
    let eksctl = r#"{"apiVersion": "eksctl.io/v1alpha5", "kind": "ClusterConfig", "metadata": {"name": "shop"}}"#;
    for (name, text) in [("infra/MAIN.TF", CLUSTER), ("pool/MAIN.TF", POOL), ("A.YAML", eksctl), ("A.JSON", eksctl)] {
        workspace.write(name, text);
    }
    workspace.write("SMALL.TFVARS", "disk = 17");
    for (line, part) in [
        ("import infra", "size_gb: 50"),
        ("import infra/MAIN.TF SMALL.TFVARS", "size_gb: 17"),
        ("import A.YAML", "target: eks"),
        ("import A.JSON", "target: eks"),
    ] {
        let run = workspace.run(line);
        assert!(run.out.contains(part), "{line}: {run:?}");
    }
}

#[test]
fn karpenters_manifests_beside_the_code_are_read() {
    let workspace = Workspace::new();
    workspace.write("pools.yaml", workspace.run("new eks --template karpenter").out);
    assert_eq!(workspace.run("export pools.yaml --out infra").status, 0);
    workspace.write("infra/cloud-init.yaml", "%{ if broken }");
    let run = workspace.run("import infra");
    assert!(run.out.contains("karpenter.k8s.aws/instance-generation>4"), "{run:?}");

    // They go with the last pool.
    assert_eq!(workspace.run("export shop.yaml --out infra").status, 0);
    assert!(!workspace.0.path().join("infra/karpenter.yaml").exists());
}
