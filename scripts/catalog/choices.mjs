// Our own judgement, not the clouds' data: what a design gets when it moves to a cloud.
// `machines` are name prefixes of the current everyday families. `disks` are the slow, the general-purpose, the
// fast and the provisioned types, each list with the first choice first.

const aws = {
  machines: ["m", "c", "r"].flatMap((family) => ["6a", "6i", "7i", "7g", "6g"].map((kind) => `${family}${kind}.`)),
  disks: [
    ["st1", "sc1", "standard"],
    ["gp3", "gp2"],
    // Other clouds' fast disks are no faster than gp3, and io2 costs many times as much.
    ["gp3"],
    ["io2", "io1"],
  ],
};

const yandex = {
  machines: ["standard-v3"],
  disks: [["network-hdd"], ["network-ssd"], ["network-ssd-io-m3", "network-ssd-nonreplicated"]],
};

// Sizes have their count of vCPUs in the middle of their names.
const azureSizes = ["D#s_v5", "D#as_v5", "D#ls_v5", "D#ds_v5", "E#s_v5", "E#as_v5", "F#s_v2", "D#ps_v5", "E#ps_v5"];

/** @type {Record<string, { machines: string[], disks: string[][], global_networks?: boolean }>} */
export const choices = {
  aws,
  azure: {
    machines: azureSizes.flatMap((size) =>
      [2, 4, 8, 16, 32, 48, 64].map((n) => `Standard_${size.replace("#", `${n}`)}`),
    ),
    disks: [[], ["Managed"]],
  },
  cce: {
    machines: ["s3.", "s7n.", "c4.", "c7n.", "m4.", "m7n."],
    disks: [["SAS", "SATA"], ["SSD", "GPSSD"], ["ESSD"]],
  },
  eks: aws,
  gcp: {
    machines: ["e2-", "n2-", "n2d-", "n4-", "n4a-", "c4a-", "t2a-"],
    disks: [["pd-standard"], ["pd-balanced", "hyperdisk-balanced"], ["pd-ssd"]],
    global_networks: true,
  },
  yandex,
  "yandex-managed": yandex,
};
