use crate::Workspace;

const EXPORT: &str = "export shop.yaml --format hcl --out infra";

fn exported() -> Workspace {
    let workspace = Workspace::new();
    assert_eq!(workspace.run(EXPORT).status, 0);
    workspace
}

#[test]
fn errors_take_an_override() {
    let workspace = Workspace::new();
    workspace.edit("shop.yaml", "size_gb: 100", "size_gb: 10");
    let run = workspace.run(EXPORT);
    assert!(run.status == 1 && run.err.contains("size_gb") && run.err.contains("--allow-errors"), "{run:?}");
    assert!(!workspace.path("infra").exists());
    assert_eq!(workspace.run(&format!("{EXPORT} --allow-errors")).status, 0);
    assert!(workspace.read("infra/groups.tf").contains("disk_size_gb = 10\n"));
}

#[test]
fn check_tells_a_stale_folder_and_writes_nothing() {
    let workspace = exported();
    workspace.write("infra/groups.tf", workspace.read("infra/groups.tf").replace('\n', "\r\n"));
    assert_eq!(workspace.run(&format!("{EXPORT} --check")).status, 0);
    workspace.edit("shop.yaml", "max: 12", "max: 15");
    let run = workspace.run(&format!("{EXPORT} --check"));
    assert!(run.status == 1 && run.err.contains("groups.tf"), "{run:?}");
    assert!(workspace.read("infra/groups.tf").contains("total_max_node_count = 12"));
}

#[test]
fn an_edited_file_stops_the_whole_export() {
    let workspace = exported();
    workspace.edit("infra/network.tf", "resource", "# mine\nresource");
    workspace.edit("shop.yaml", "max: 12", "max: 15");
    let run = workspace.run(EXPORT);
    assert!(run.status == 1 && run.err.contains("network.tf"), "{run:?}");
    assert!(workspace.read("infra/groups.tf").contains("total_max_node_count = 12"));
    assert_eq!(workspace.run(&format!("{EXPORT} --force")).status, 0);
    assert!(!workspace.read("infra/network.tf").contains("# mine"));
}

#[test]
fn somebody_elses_file_is_not_replaced() {
    let workspace = Workspace::new();
    workspace.write("infra/README.md", "mine");
    assert_eq!(workspace.run(EXPORT).status, 1);
    assert!(workspace.read("infra/README.md") == "mine" && !workspace.path("infra/groups.tf").exists());
}

#[test]
fn changing_syntax_removes_only_our_stale_files() {
    let workspace = exported();
    let theirs = ["infra/extra.tf", "infra/backend.tf", "infra/terraform.tfstate", "infra/terraform.tfvars", "outside"];
    theirs.iter().for_each(|name| workspace.write(name, ""));
    let empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
    let claimed = format!("{{\"terraform.tfstate\": \"{empty}\", \"../outside\": \"{empty}\",");
    workspace.edit("infra/.zonewright-files.json", "{", &claimed);
    assert_eq!(workspace.run("export shop.yaml --format tf-json --out infra --force").status, 0);
    assert!(workspace.path("infra/groups.tf.json").exists() && !workspace.path("infra/groups.tf").exists());
    assert!(theirs.iter().all(|name| workspace.path(name).exists()));
    assert_eq!(workspace.run("export shop.yaml --format json --out infra").status, 0);
    assert!(workspace.path("infra/groups.tf.json").exists());
}

#[test]
fn the_design_in_the_folder_can_be_the_input() {
    let workspace = exported();
    workspace.edit("infra/zonewright.yaml", "max: 12}", "max: 15} # for the sale");
    assert_eq!(workspace.run("export infra/zonewright.yaml --out infra").status, 0);
    assert!(workspace.read("infra/zonewright.yaml").contains("# for the sale"));
    assert!(workspace.read("infra/groups.tf").contains("total_max_node_count = 15"));
    assert_eq!(workspace.run("export infra/zonewright.yaml --out infra --check").status, 0);
}
