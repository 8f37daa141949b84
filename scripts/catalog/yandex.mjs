import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AS_OF, RKE2_SOURCE, RKE2_VERSIONS, bits } from "./tables.mjs";

/**
 * @typedef {{vcpu_hour: Record<string, number | null>, ram_gb_hour: number, gpu_hour?: number} | null} Price
 * @typedef {{id: string, cpu?: string, gpu?: string, vram_gb_per_gpu?: number, max_memory_gb?: number,
 *   unsupported_zones: string[], on_request?: boolean, default_quota_is_zero?: boolean,
 *   shapes: {gpus: number, cores: number, memory_gb: number}[], price: Price, preemptible_price: Price}} Platform
 * @typedef {{regions: Record<string, string[]>, retired_zones: string[], bare_metal_only_zones: string[],
 *   platforms: Platform[], gpu_platforms: Platform[], other_prices_per_hour: Record<string, number>,
 *   disk_types: {id: string, step_gb: number, max_gb_default_block?: number, gb_hour: number}[]}} Source
 */

const SOURCE = "Zones, platforms, disks and prices (mid-2026): Yandex Cloud documentation, yandex-cloud/docs";
const HOURS = 720;
const NODE_DISK_LIMIT_GB = 4096;
const TEMPLATE_DISK_LIMIT_GB = 26 * 1024;
/** @type {Record<string, string>} */
const PLACES = { "ru-central1": "Russia", kz1: "Kazakhstan" };

/**
 * @param {string} prefix
 * @param {Price} price
 * @returns {[string, number | undefined][]}
 */
function platformRates(prefix, price) {
  if (!price) return [];
  const cores = Object.entries(price.vcpu_hour).map(([fraction, rate]) => [`core${fraction}`, rate]);
  const parts = { ...Object.fromEntries(cores), gb: price.ram_gb_hour, gpu: price.gpu_hour };
  return Object.entries(parts).map(([part, rate]) => [`${prefix}${part}_hour`, rate ?? undefined]);
}

/**
 * @param {Platform} platform
 * @returns {string | undefined}
 */
function restriction(platform) {
  if (platform.on_request) return "is available only on request";
  return platform.default_quota_is_zero || platform.gpu ? "has a default quota of zero" : undefined;
}

/**
 * @param {string} source
 * @returns {import("./tables.mjs").Catalogue}
 */
export function yandex(source) {
  /** @type {Source} */
  const data = JSON.parse(readFileSync(join(source, "yandex.json"), "utf8"));
  const platforms = [...data.platforms, ...data.gpu_platforms];
  const zones = data.regions["ru-central1"];
  const other = data.other_prices_per_hour;
  const index = {
    as_of: AS_OF,
    sources: [SOURCE, RKE2_SOURCE],
    currency: "RUB",
    hours_per_month: HOURS,
    regions: Object.entries(data.regions).map(([id, zones]) => ({ id, place: PLACES[id] ?? id, zones })),
    closed_zones: Object.fromEntries([
      ...data.retired_zones.map((zone) => [zone, "is retired"]),
      ...data.bare_metal_only_zones.map((zone) => [zone, "holds only bare-metal servers"]),
    ]),
    versions: RKE2_VERSIONS,
    platforms: platforms.map((platform) => ({
      id: platform.id,
      hardware: platform.cpu ?? `${platform.gpu}, ${platform.vram_gb_per_gpu} GB`,
      max_memory_gb: platform.max_memory_gb,
      restriction: restriction(platform),
      shapes: platform.gpu
        ? platform.shapes.map(({ gpus, cores, memory_gb }) => ({
            core_fraction: 100,
            cores: [cores],
            gb_per_core: [memory_gb / cores],
            gpus,
          }))
        : platform.shapes,
    })),
    disks: data.disk_types.map((disk) => ({
      id: disk.id,
      min_gb: disk.step_gb,
      max_gb: disk.max_gb_default_block ?? TEMPLATE_DISK_LIMIT_GB,
      step_gb: disk.step_gb,
    })),
  };
  const russia = {
    prices_as_of: "2026-04-30",
    zones,
    machines: Object.fromEntries(
      platforms.map(({ id, unsupported_zones }) => [id, { zones: bits(zones, (z) => !unsupported_zones.includes(z)) }]),
    ),
    rates: {
      ...Object.fromEntries([
        ...platforms.flatMap(({ id, price }) => platformRates(`${id}/`, price)),
        ...platforms.flatMap(({ id, preemptible_price }) => platformRates(`${id}/spot_`, preemptible_price)),
        ...data.disk_types.map((disk) => [`disk/${disk.id}/gb_month`, Number((disk.gb_hour * HOURS).toFixed(6))]),
      ]),
      balancer_hour: other.network_load_balancer,
      nat_hour: other.nat_gateway,
      public_ip_hour: other.public_ip,
      master_core_hour: 1.76,
      master_gb_hour: 0.46,
    },
  };
  return { index, offers: { "ru-central1": russia } };
}

/**
 * The same cloud, with the managed service's versions and its limit on disks.
 * @param {string} source
 * @returns {import("./tables.mjs").Catalogue}
 */
export function yandexManaged(source) {
  const { index, offers } = yandex(source);
  const disks = /** @type {object[]} */ (index.disks);
  const own = {
    sources: [SOURCE, "Versions and masters' prices (June 2026): the same. Support is taken to end with its quarter"],
    offers_folder: "yandex",
    versions: [
      { minor: 35, supported_until: "2027-06" },
      { minor: 34, supported_until: "2027-03" },
      { minor: 33, supported_until: "2026-12" },
      { minor: 32, supported_until: "2026-09" },
    ],
    disks: disks.map((disk) => ({ ...disk, max_gb: NODE_DISK_LIMIT_GB })),
  };
  return { index: { ...index, ...own }, offers };
}
