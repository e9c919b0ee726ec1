// Line icons on a grid of 24.

import { svg } from "./dom.js";

const ring = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const drum = "M5 6c0-4 14-4 14 0s-14 4-14 0v12c0 4 14 4 14 0V6M5 12c0 4 14 4 14 0";
const sheet = "M6 3h8l5 5v13H6zM14 3v5h5";

/** @type {Record<string, string>} */
const paths = {
  add: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  alert: "M12 4l9 16H3zM12 10v4M12 17v.1",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  stop: "M6 6h12v12H6z",
  retry: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  tidy: "M3 10h5v4H3zM16 4h5v4h-5zM16 16h5v4h-5zM8 12h4M16 6h-4v12h4",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  open: "M9 6l6 6-6 6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  theme: `${ring}M12 3v18M12 8l5-3M12 13l8-5M12 18l9-5`,
  clock: `${ring}M12 7v5l3 2`,
  help: `${ring}M9.5 9.5c0-3.5 5-3 5 0 0 2-2.5 1.5-2.5 4M12 17v.1`,
  table: "M4 5h16v14H4zM4 10h16M10 5v14",
  database: drum,
  file: sheet,
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M13 5v4h4V5zM7 15v4h4v-4z",
  filter: "M4 5h16l-6 8v6l-4-2v-4z",
  merge: "M3 6h4l6 6h8M3 18h4l6-6M17 8l4 4-4 4",
  fork: "M3 12h6l6-6h6M9 12l6 6h6",
  shield: "M12 3l8 3c0 8-2 12-8 15-6-3-8-7-8-15zM9 12l2 2 4-4",
  sum: "M18 5H6l7 7-7 7h12",
  sort: "M4 6h16M4 12h11M4 18h6",
  loop: "M4 11V7h15M16 4l3 3-3 3M20 13v4H5M8 14l-3 3 3 3",
  globe: `${ring}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  braces: "M9 4c-5 0 0 8-5 8 5 0 0 8 5 8M15 4c5 0 0 8 5 8-5 0 0 8-5 8",
};

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: paths[name] }));
}

/** @type {Record<string, string[]>} */
const typesByIcon = {
  database: ["extract", "load", "execute", "lake_sql"],
  file: ["read", "write"],
  sliders: ["configurator"],
  code: ["script", "sql"],
  filter: ["filter", "filter_items", "drop_duplicates"],
  merge: ["join", "union"],
  fork: ["split", "branch", "if"],
  shield: ["quality_gate"],
  stop: ["stop_if_empty"],
  sum: ["group_by"],
  sort: ["sort"],
  loop: ["foreach"],
  globe: ["http"],
  search: ["lookup"],
  braces: ["set_variable", "struct"],
  play: ["run_flow"],
};

/** The families of node types, in the order of the palette. */
export const families = {
  configure: "Configure",
  source: "Read",
  transform: "Transform",
  route: "Route",
  sink: "Write",
  control: "Control",
};

/** @param {NodeType | undefined} type @returns {keyof typeof families} */
export function familyOf(type) {
  if (!type) return "transform";
  if (type.role === "configurator") return "configure";
  if (type.role === "control" || type.name === "run_flow" || type.fields.some((field) => field.kind === "nodes")) return "control";
  if (type.role === "sink") return "sink";
  if (["split", "branch", "quality_gate", "stop_if_empty"].includes(type.name)) return "route";
  return type.max_inputs === 0 || type.name === "http" ? "source" : "transform";
}

/** @param {NodeType | undefined} type */
export function typeIcon(type) {
  const name = Object.keys(typesByIcon).find((key) => typesByIcon[key].includes(type?.name ?? "")) ?? (type ? "table" : "help");
  const element = icon(name);
  element.classList.add("type-icon", familyOf(type));
  return element;
}
