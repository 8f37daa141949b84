// The values that the importer's evaluator is held to are OpenTofu's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { newFolder } from "./harness.mjs";

test("OpenTofu gives every value in the table of expressions", () => {
  const rows = readFileSync("tests/expressions.txt", "utf8")
    .split("\n")
    .filter((line) => line.includes(" ==> "))
    .map((line) => line.split(" ==> "));
  // Base64 keeps the answer clear of the console's own quoting.
  const input = `base64encode(jsonencode([${rows.map(([expression]) => expression).join(", ")}]))\n`;
  const printed = execFileSync("tofu", ["console"], { input, cwd: newFolder(), encoding: "utf8" });
  const values = JSON.parse(Buffer.from(JSON.parse(printed), "base64").toString());
  assert.deepEqual(
    Object.fromEntries(rows.map(([expression], index) => [expression, values[index]])),
    Object.fromEntries(rows.map(([expression, expected]) => [expression, JSON.parse(expected)])),
  );
});
