# Edits to the first template, and their impacts. src/diff/tests.rs gives the form.
- { before: { kubernetes: "1.35" }, set: { kubernetes: "1.36" }, is: [rolling] }
- { before: { kubernetes: "1.34" }, set: { kubernetes: "1.36" }, is: [refused] }
- { before: { kubernetes: "1.34", options: { tier: premium, lts: true } }, set: { kubernetes: "1.36" }, is: [rolling], says: skip minors }
- { set: { network.pods: 10.64.0.0/15 }, is: [replace-cluster], loses: true }
- { set: { options.pod_network: node-subnet }, is: [replace-cluster], loses: true }
- { before: { options.pod_network: node-subnet }, set: { options.pod_network: overlay }, is: [manual], says: max_pods }
- { before: { options.network_policy: calico }, set: { options.network_policy: cilium }, is: [manual] }
- { before: { options.network_policy: calico }, set: { options.network_policy: none }, is: [refused] }
- { before: { options.admin_group_ids: [a] }, set: { options.admin_group_ids: null }, is: [refused] }
- { set: { options.tier: premium }, is: [in-place] }

# Group 1 is the default pool.
- { set: { groups.0.machine: Standard_D8s_v5 }, is: [replace-group], says: The plan shows an update }
- { set: { groups.0.zones: ["1", "2"] }, is: [replace-group], says: The plan shows an update }
- { set: { groups.0.max_pods: 50 }, is: [replace-group], says: no node is drained }
- { set: { groups.0.taints: [{ key: a, effect: NoSchedule }] }, is: [in-place] }
- { set: { groups.1.taints: null }, is: [replace-group], says: The plan shows an update }
- { set: { groups.1.id: core }, is: [replace-cluster], loses: true }
- { set: { groups.1: null }, is: [replace-cluster], loses: true }
- { set: { groups.0.autoscaling.even: true }, is: [replace-group], says: a pool for each zone }
- { set: { groups.0.autoscaling.max: 15, groups.0.labels.tier: a }, is: [in-place, in-place] }
- { set: { groups.0.options.os_sku: AzureLinux }, is: [rolling] }
- { before: { existing_cluster: shop }, set: { network.pods: 10.64.0.0/15 }, is: [in-place], says: changes nothing }
- before: { groups.0.autoscaling: { min: 6, max: 12, even: true } }
  set: { groups.0.zones: ["1", "2"] }
  is: [remove]
