//! States, plans and lists of nodes, through `import`, `check` and `diff`.

use serde_json::{Value, json};

use crate::Workspace;

const ZONES: [&str; 2] = ["europe-west1-b", "europe-west1-c"];

fn cluster() -> Value {
    json!({
        "id": "projects/p/locations/europe-west1/clusters/shop", "name": "shop", "location": "europe-west1",
        "node_locations": ZONES, "min_master_version": "1.36", "remove_default_node_pool": true,
        "workload_identity_config": [{"workload_pool": "p.svc.id.goog"}],
        "master_auth": [{"client_key": "hush-key"}], "description": "Uses hush-Passw0rd.",
    })
}

fn pool() -> Value {
    json!({
        "name": "web", "project": "p", "cluster": cluster()["id"], "location": "europe-west1",
        "node_locations": ZONES, "node_count": 2,
        "node_config": [{
            "machine_type": "e2-standard-4", "disk_size_gb": 10, "labels": {"tier": "web", "marked": "hush-label"},
            "workload_metadata_config": [{"mode": "GKE_METADATA"}],
            "metadata": {"join": "hush-Passw0rd", "startup-script": "echo\nhush"},
        }],
    })
}

fn resources() -> [(&'static str, Value); 3] {
    let password = json!({"id": "none", "result": "hush-Passw0rd"});
    [("google_container_cluster", cluster()), ("google_container_node_pool", pool()), ("random_password", password)]
}

fn state() -> String {
    let key = |value: Value| json!({"type": "index", "value": {"value": value}});
    let attribute = |name| json!({"type": "get_attr", "value": name});
    let marked = [attribute("node_config"), key(json!(0)), attribute("labels"), key(json!("marked"))];
    let resources = resources().map(|(kind, attributes)| {
        let instance = json!({"attributes": attributes, "sensitive_attributes": [marked], "private": "hush"});
        json!({"mode": "managed", "type": kind, "name": "main", "instances": [instance]})
    });
    let outputs = json!({"kubeconfig": {"value": "hush", "sensitive": true}});
    json!({"version": 4, "terraform_version": "1.9.0", "outputs": outputs, "resources": resources}).to_string()
}

/// `key` is `values` for a state, and `planned_values` for a plan.
fn shown(key: &str) -> String {
    let marks = json!({"node_config": [{"labels": {"marked": true}}]});
    let resources = resources().map(
        |(kind, values)| json!({"mode": "managed", "type": kind, "name": "main", "values": values, "sensitive_values": marks}),
    );
    format!("{:#}", json!({"format_version": "1.2", key: {"root_module": {"resources": resources}}}))
}

fn nodes(zones: &[&str]) -> String {
    let node = |zone| {
        format!(
            "- apiVersion: v1\n  kind: Node\n  metadata:\n    labels:\n      cloud.google.com/gke-nodepool: web\n      \
             node.kubernetes.io/instance-type: e2-standard-4\n      tier: web\n      topology.kubernetes.io/zone: {zone}\n  \
             status:\n    nodeInfo:\n      kubeletVersion: v1.36.3-gke.1\n"
        )
    };
    format!("apiVersion: v1\nitems:\n{}kind: List\n", zones.iter().map(node).collect::<String>())
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_form_and_encoding_gives_the_same_design_whatever_its_name() {
    let workspace = Workspace::new();
    let design = workspace.pipe(&state(), "import -").out;
    assert!(design.contains("nodes: 4") && design.contains("tier: web"), "{design}");
    for (name, bytes) in [
        ("terraform.tfstate", state().into_bytes()),
        ("marked", format!("\u{feff}{}", state()).into_bytes()),
        ("STATE.JSON", utf16(&shown("values"))),
        ("plan.yaml", shown("planned_values").into_bytes()),
    ] {
        workspace.write(name, bytes);
        let run = workspace.run(&format!("import {name}"));
        assert_eq!(run.out, design, "{name}: {}", run.err);
        assert!(run.err.contains("builds a second cluster"), "{run:?}");
    }
    workspace.write("nodes.txt", utf16(&nodes(&ZONES)));
    assert!(workspace.run("import nodes.txt").out.contains("nodes: 2"));
}

#[test]
fn no_secret_reaches_any_output() {
    let workspace = Workspace::new();
    let cut = state()[..state().find("hush-Passw0rd").unwrap() + 6].to_owned();
    for text in [state(), shown("values"), shown("planned_values"), cut, state().replace("\"hush-key\"", "hush-key")] {
        workspace.write("file", text);
        let formats = ["text", "json", "github", "sarif"].map(|format| format!("check file --format {format}"));
        let others = ["import file", "import file --adopt", "diff file shop.yaml", "link file", "report file"];
        for line in formats.iter().map(String::as_str).chain(others) {
            let said = format!("{:?}", workspace.run(line));
            assert!(!said.contains("hush") && !said.contains("panicked"), "{line}: {said}");
        }
    }
}

#[test]
fn check_fails_on_a_plan_at_the_line_of_the_value() {
    let (workspace, plan) = (Workspace::new(), shown("planned_values"));
    let run = workspace.pipe(&plan, "check - --format json");
    let findings: Value = serde_json::from_str(&run.out).unwrap();
    let finding = findings["findings"].as_array().unwrap().iter().find(|it| it["code"] == "disk-size").unwrap();
    assert_eq!((run.status, &finding["file"]), (1, &json!("<stdin>")));
    assert_eq!(finding["line"], plan.lines().position(|line| line.contains("disk_size_gb")).unwrap() + 1);
}

#[test]
fn what_is_refused_says_what_would_work() {
    let workspace = Workspace::new();
    workspace.write("state", state());
    workspace.write("plan", shown("planned_values"));
    workspace.write("nodes", nodes(&ZONES));
    workspace.write("saved", b"PK\x03\x04");
    workspace.run("export shop.yaml --out infra");
    workspace.write("own.yaml", workspace.run("new aws").out);
    workspace.run("export own.yaml --out own");
    workspace.write("huge", state());
    std::fs::File::options().write(true).open(workspace.path("huge")).unwrap().set_len(1 << 36).unwrap();
    for (line, cause) in [
        ("import plan --adopt", "from a plan"),
        ("import nodes --adopt", "from a list of nodes"),
        ("import infra --adopt", "from code"),
        ("import own --adopt", "cannot be taken over"),
        ("import state plan", "by itself"),
        ("import infra state", "by itself"),
        ("import state --var a=b", "no variables"),
        ("check saved", "show -json"),
        ("check state --fix", "--fix"),
        ("report state", "zonewright import"),
        ("import huge", "64 MiB"),
        ("check huge", "64 MiB"),
    ] {
        let run = workspace.run(line);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{line}: {run:?}");
    }
}

#[test]
fn a_state_in_a_folder_stays_unopened() {
    let workspace = Workspace::new();
    workspace.run("export shop.yaml --out infra");
    let design = workspace.run("import infra").out;
    workspace.write("infra/terraform.tfstate", state());
    assert_eq!(workspace.run("import infra").out, design);
}

/// Each change as `path from to`, and the fields that were not compared.
fn drift(workspace: &Workspace, files: &str) -> (Vec<String>, String) {
    let run = workspace.run(&format!("diff {files} --format json"));
    let output: Value = serde_json::from_str(&run.out).expect(&run.err);
    let line = |it: &Value| format!("{} {} {}", it["path"].as_str().unwrap(), it["from"], it["to"]);
    (output["changes"].as_array().unwrap().iter().map(line).collect(), output["not_compared"].to_string())
}

#[test]
fn diff_shows_drift_in_either_position_and_names_what_it_cannot_compare() {
    let workspace = Workspace::new();
    workspace.write("state", state());
    workspace.write("plan", shown("planned_values").replace("\"node_count\": 2", "\"node_count\": 3"));
    workspace.write("design.yaml", workspace.run("import state").out);
    workspace.edit("design.yaml", "tier: web", "tier: web, marked: other");
    let (changes, unknown) = drift(&workspace, "state design.yaml");
    assert!(changes.is_empty() && unknown.contains("groups.web.labels.marked"), "{changes:?} {unknown}");
    assert!(workspace.run("diff state design.yaml").out.contains("Not compared"));

    workspace.edit("design.yaml", "size_gb: 10", "size_gb: 50");
    assert_eq!(drift(&workspace, "state design.yaml").0, ["groups.web.boot_disk.size_gb 10 50"]);
    assert_eq!(drift(&workspace, "design.yaml state").0, ["groups.web.boot_disk.size_gb 50 10"]);
    assert_eq!(drift(&workspace, "state plan").0, ["groups.web.nodes 4 6"]);

    workspace.write("tagged.yaml", workspace.run("import state").out + "tags: {team: shop}\n");
    assert_eq!(drift(&workspace, "state tagged.yaml").0, [r#"tags.team null "shop""#]);
}

#[test]
fn a_design_that_adopts_has_not_drifted_from_its_state_or_its_plan() {
    let workspace = Workspace::new();
    workspace.write("state", state());
    workspace.write("plan", shown("planned_values"));
    let run = workspace.run("import state --adopt");
    assert!(run.out.contains("existing_cluster: shop") && run.err.contains("follow the steps"), "{run:?}");
    workspace.write("design.yaml", run.out);
    for files in ["state design.yaml", "design.yaml state", "plan design.yaml"] {
        assert_eq!(drift(&workspace, files).0, [""; 0], "{files}");
    }
}

#[test]
fn an_adopted_group_is_known_by_its_pool_whatever_its_name() {
    let workspace = Workspace::new();
    workspace.write("state", state());
    workspace.write("design.yaml", workspace.run("import state --adopt").out);
    workspace.edit("design.yaml", "- name: web", "- name: front");
    workspace.edit("design.yaml", "size_gb: 10", "size_gb: 50");
    assert_eq!(drift(&workspace, "state design.yaml").0, ["groups.front.boot_disk.size_gb 10 50"]);
}

#[test]
fn a_design_that_adopts_nothing_lacks_no_record_of_adoption() {
    let workspace = Workspace::new();
    workspace.write("state", state());
    let adopting = workspace.run("import state --adopt --format json").out;
    let mut design: Value = serde_json::from_str(&adopting).unwrap();
    design["groups"][0]["options"].as_object_mut().unwrap().retain(|key, _| !key.starts_with("adopted_"));
    assert!(adopting.contains("adopted_settings"), "{adopting}");
    workspace.write("design.json", design.to_string());
    let (changes, unknown) = drift(&workspace, "state design.json");
    assert!(changes.is_empty() && !unknown.contains("adopted"), "{changes:?} {unknown}");
}

#[test]
fn nodes_drift_only_in_what_they_show() {
    let workspace = Workspace::new();
    let design = "zonewright: 1\nname: shop\ntarget: gke\nregion: europe-west1\nkubernetes: \"1.36\"\n\
        access: {api: public}\ncontrol_plane: {zones: [europe-west1-d]}\ngroups:\n\
        - {name: web, role: worker, zones: [europe-west1-c, europe-west1-b], nodes: 2, autoscaling: {min: 2, max: 4}, \
           machine: e2-standard-4, boot_disk: {size_gb: 77}, labels: {tier: web}}\n\
        - {name: batch, role: worker, zones: [europe-west1-b], nodes: 0, autoscaling: {min: 0, max: 4}, machine: e2-standard-4}\n";
    workspace.write("design.yaml", design);
    workspace.write("nodes", nodes(&ZONES.repeat(2)));
    let (changes, unknown) = drift(&workspace, "nodes design.yaml");
    assert!(
        changes.is_empty() && unknown.contains("groups.batch") && unknown.contains("boot_disk"),
        "{changes:?} {unknown}"
    );
    workspace.write("nodes", nodes(&ZONES).replace("tier: web", "tier: db"));
    assert_eq!(drift(&workspace, "nodes design.yaml").0, [r#"groups.web.labels.tier "db" "web""#]);
    workspace.write("nodes", nodes(&ZONES.repeat(3)));
    assert_eq!(drift(&workspace, "nodes design.yaml").0, ["groups.web.nodes 6 2"]);
}

#[test]
fn pools_of_aks_and_yandex_are_adopted_and_an_edit_that_would_replace_one_is_an_error() {
    let cluster = "/subscriptions/0/resourceGroups/platform/providers/Microsoft.ContainerService/managedClusters/shop";
    let pool = format!("{cluster}/agentPools/web");
    let on_aks = json!({
        "id": pool, "name": "web", "kubernetes_cluster_id": cluster, "orchestrator_version": "1.35", "mode": "User",
        "vm_size": "Standard_D4s_v5", "zones": ["2", "1"], "node_count": 4, "max_pods": 60, "priority": "Regular",
        "os_disk_type": "Managed", "os_disk_size_gb": 128, "spot_max_price": -1, "fips_enabled": false,
    });
    let on_yandex = json!({
        "id": "cat00000000000000002", "name": "web", "cluster_id": "cat00000000000000001", "version": "1.33",
        "node_taints": ["tier=web:PreferNoSchedule"],
        "instance_template": [{
            "platform_id": "standard-v3", "resources": [{"cores": 4, "memory": 8, "core_fraction": 100}],
            "boot_disk": [{"type": "network-ssd", "size": 64}],
        }],
        "scale_policy": [{"fixed_scale": [{"size": 2}], "auto_scale": []}],
        "allocation_policy": [{"location": [{"zone": "ru-central1-a"}, {"zone": "ru-central1-b"}]}],
    });
    for (kind, attributes, (from, to)) in [
        ("azurerm_kubernetes_cluster_node_pool", on_aks, ("max_pods: 60", "max_pods: 50")),
        ("yandex_kubernetes_node_group", on_yandex, ("value: web", "value: api")),
    ] {
        let (workspace, id) = (Workspace::new(), attributes["id"].to_string());
        let resource =
            json!({"mode": "managed", "type": kind, "name": "old", "instances": [{"attributes": attributes}]});
        workspace.write(
            "old.tfstate",
            json!({"version": 4, "terraform_version": "1.9.0", "resources": [resource]}).to_string(),
        );
        workspace.write("pools.yaml", workspace.run("import old.tfstate --adopt").out);
        let run = workspace.run("export pools.yaml --out pools");
        assert_eq!(run.status, 0, "{run:?}");
        assert!(workspace.read("pools/imports.tf").contains(&id));
        assert!(workspace.read("pools/README.md").contains(&format!("from = {kind}.old")));
        workspace.edit("pools.yaml", from, to);
        assert!(workspace.run("check pools.yaml").out.contains("error[adopted-pool-replaced]"), "{kind}");
    }
}
