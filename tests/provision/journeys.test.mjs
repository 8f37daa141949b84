// The zips that the browser tests download (`make test` leaves them in target/journeys).
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { evaluate, nameOf, newFolder, ofType, readDesign, readerOf, reference } from "./harness.mjs";

const JOURNEYS = "target/journeys";

/** The original pair of instance groups, with a placeholder for each thing that it refers to. */
function originalGroups() {
  const folder = newFolder();
  const source = readFileSync(join(reference, "sources/yandex-instance-groups.tf"), "utf8")
    .replace(/\n\s*depends_on = \[[^\]]*\]/g, "")
    .replace(/\b(data\.|yandex_)\w+(\.\w+)+/g, '"$&"')
    .replace(/name = ("(master|worker)-\{)/g, (line, rest, _, at, all) =>
      all.slice(at - 4, at) === "host" ? line : `name     = ${rest}`,
    );
  writeFileSync(join(folder, "main.tf"), `${source.trimEnd()}\n`);
  cpSync(join(JOURNEYS, "yandex/versions.tf"), join(folder, "versions.tf"));
  cpSync(join(JOURNEYS, "yandex/variables.tf"), join(folder, "variables.tf"));
  return evaluate(folder);
}

function differences(ours, theirs, path = []) {
  if (!ours || !theirs || typeof ours !== "object") return ours === theirs ? [] : [path.join(".")];
  const keys = Object.keys({ ...ours, ...theirs });
  return keys.flatMap((key) => differences(ours[key], theirs[key], /^\d+$/.test(key) ? path : [...path, key]));
}

for (const target of existsSync(JOURNEYS) ? readdirSync(JOURNEYS) : []) {
  test(`the ${target} journey's zip holds what its design says`, async () => {
    const resources = await evaluate(join(JOURNEYS, target));
    if (!resources) return;
    const design = readDesign(join(JOURNEYS, target, "zonewright.yaml"));
    const exported = (await readerOf(design.target)).groups(resources, design);
    for (const group of design.groups) assert.equal(exported[group.id ?? group.name].nodes, group.nodes);
  });
}

const skip = !(reference && existsSync(join(JOURNEYS, "yandex"))) && "needs REFERENCE and the browser tests' zips";

test(
  "the Yandex journey differs from the original file only in references, disk names and timeouts",
  { skip },
  async () => {
    const ours = ofType(await evaluate(join(JOURNEYS, "yandex")), "yandex_compute_instance_group");
    for (const original of await originalGroups()) {
      const twin = ours.find(({ values }) => values.name === nameOf(original));
      assert.deepEqual([...new Set(differences(twin.values, original.values))].sort(), [
        "id",
        "instance_template.boot_disk.initialize_params.image_id",
        "instance_template.metadata.user-data",
        "instance_template.network_interface.network_id",
        "instance_template.network_interface.security_group_ids",
        "instance_template.network_interface.subnet_ids",
        "instance_template.secondary_disk.name",
        "instance_template.service_account_id",
        "service_account_id",
        "timeouts",
      ]);
    }
  },
);
