// Writes numbers and times for people.

const grouped = new Intl.NumberFormat("en");
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const relative = new Intl.RelativeTimeFormat("en");

/** @param {number} n */
export const number = (n) => grouped.format(n);

/** @param {number} n */
export const compact = (n) => (n < 10_000 ? number(n) : brief.format(n));

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 60) return `${Number(seconds).toFixed(1)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${Math.floor(seconds % 60)} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {string} instant @param {string} [timeZone] by default the browser's */
export const dateTime = (instant, timeZone) => new Date(instant).toLocaleString("sv", { timeZone: timeZone || undefined });

/** @param {string} instant */
export function fromNow(instant) {
  const seconds = (Date.parse(instant) - Date.now()) / 1000;
  /** @type {[Intl.RelativeTimeFormatUnit, number][]} */
  const units = [
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ];
  const unit = units.find(([, length]) => Math.abs(seconds) >= length);
  if (unit) return relative.format(Math.round(seconds / unit[1]), unit[0]);
  return seconds > 5 ? "within a minute" : "just now";
}

/** @param {unknown} value a value of a run's result */
export const show = (value) => (typeof value === "string" ? value : JSON.stringify(value));
