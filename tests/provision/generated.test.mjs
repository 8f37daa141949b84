// A sample of the property tests' designs, which this file asks their generator for.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  designed,
  designsIn,
  evaluate,
  exportTo,
  forTarget,
  isSample,
  newFolder,
  readerOf,
  reference,
  run,
  targets,
  validateAndSkip,
} from "./harness.mjs";

const sample = newFolder();
await run("cargo", ["test", "--locked", "--lib", "generated_designs_differ"], {
  env: { ...process.env, SAMPLE_FOLDER: sample },
});

for (const target of targets) {
  test(`generated ${target} designs`, forTarget(target), async (t) => {
    const { groups, readable } = await readerOf(target);
    const files = Object.entries(designsIn(sample, target));
    assert.ok(files.length > 0, "the generator wrote none to SAMPLE_FOLDER");
    for (const [position, [file, design]] of files.slice(0, isSample ? 1 : undefined).entries()) {
      await t.test(file, async (t) => {
        const folder = await exportTo(design, position % 2 ? "hcl" : "tf-json");
        if (!reference) return validateAndSkip(t, folder);
        assert.deepEqual(groups(readable(await evaluate(folder)), design), designed(design));
      });
    }
  });
}
