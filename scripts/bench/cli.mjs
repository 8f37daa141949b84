// Times the release CLI on generated input. docs/development.md holds the figures.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const BINARY = process.env.ZONEWRIGHT ?? "target/release/zonewright";
const RUNS = 9;

/**
 * A GKE cluster whose pools each take 25 lines, and go through a variable, a local and a dynamic block.
 * @param {number} lines
 * @returns {string}
 */
function configuration(lines) {
  /** @type {(n: number) => string} */
  const pool = (n) => `
variable "size_${n}" { default = 2 }
locals {
  pool_${n} = { for key, value in merge(local.base, { tier = "t${n}" }) : key => lower(value) }
}
resource "google_container_node_pool" "pool_${n}" {
  name           = format("pool%dx", ${n})
  cluster        = google_container_cluster.main.id
  node_locations = [for zone in ["b", "c"] : "\${local.region}-\${zone}"]
  node_count     = var.size_${n}

  node_config {
    machine_type = "e2-standard-4"
    labels       = local.pool_${n}

    dynamic "taint" {
      for_each = toset(["a", "b"])
      content {
        key    = taint.value
        value  = "true"
        effect = "NO_SCHEDULE"
      }
    }
  }
}
`;
  const cluster = `locals {
  region = "europe-west1"
  base   = { team = "SHOP" }
}
resource "google_container_cluster" "main" {
  name                     = "shop"
  location                 = local.region
  remove_default_node_pool = true
}`;
  return cluster + Array.from({ length: lines / 25 }, (_, n) => pool(n)).join("");
}

const folder = mkdtempSync(join(tmpdir(), "zonewright-bench-"));
for (const lines of [1_000, 10_000]) {
  writeFileSync(join(folder, "main.tf"), configuration(lines));
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    execFileSync(BINARY, ["import", folder], { stdio: "ignore" });
    return performance.now() - start;
  });
  console.log(`import, ${lines} lines: median ${times.sort((a, b) => a - b)[RUNS >> 1].toFixed(0)} ms`);
}
rmSync(folder, { recursive: true });
