// A sample of the property tests' designs (`make test` leaves it in target/generated).
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { designed, evaluate, exportTo, readDesign, readerOf, targets } from "./harness.mjs";

const GENERATED = "target/generated";

test("there are generated designs", { skip: !existsSync(GENERATED) && "needs `make test-native` first" }, async (t) => {
  for (const target of targets) {
    const { groups, readable } = await readerOf(target);
    const files = readdirSync(GENERATED).filter((name) => name.startsWith(`${target}-`));
    assert.ok(files.length > 0, `none for ${target}`);
    for (const [position, file] of files.entries()) {
      await t.test(file, async () => {
        const design = readDesign(join(GENERATED, file));
        const resources = await evaluate(await exportTo(design, position % 2 ? "tf-json" : "hcl"));
        if (resources) assert.deepEqual(groups(readable(resources), design), designed(design));
      });
    }
  }
});
