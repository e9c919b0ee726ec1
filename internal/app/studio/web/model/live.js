// Follows a run from wherever it is to its end.

import { ApiError, call, get, progressOf } from "../api.js";
import { oncePerFrame } from "../ui/dom.js";

/** How often a run that another process makes is asked for. */
const pollInterval = 2000;

export class LiveRun {
  /** @type {Map<string, NodeResult>} */
  nodes = new Map();
  /** @type {Map<string, number>} how many sources each node reads */
  sourceCounts = new Map();
  /** @type {LogLine[]} */
  log = [];
  /** The server does not answer, so that all of this may be out of date. */
  isCutOff = false;
  /** This page has asked the run to stop. */
  isCancelling = false;
  #changed = () => {};
  /** @type {Map<string, number>} the rows so far of each tenant's node */
  #rows = new Map();

  /** @param {RunRecord} record */
  constructor(record) {
    this.record = record;
    this.#adopt(record);
  }

  /** @param {string} id */
  static async open(id) {
    return new LiveRun(await get(`runs/${encodeURIComponent(id)}`));
  }

  get isRunning() {
    return this.record.status === "running";
  }

  get canRetry() {
    if (this.record.trigger === "reconcile") return false;
    return ["failed", "partial", "died", "cancelled", "missed", "skipped"].includes(this.record.status) && !this.record.mended_by;
  }

  /** A tenant's run is cancelled with the one that it is within. */
  async cancel() {
    await call("POST", `runs/${encodeURIComponent(this.record.parent ?? this.record.run_id)}/cancel`);
    this.isCancelling = true;
    this.#changed();
  }

  /** @param {Record<string, string>} [params] those that were secret @returns {Promise<{run_id: string}>} */
  retry(params) {
    return call("POST", `runs/${encodeURIComponent(this.record.run_id)}/retry`, { params });
  }

  /** Calls draw, at most once a frame, as the run advances. @param {() => void} draw @param {AbortSignal} signal */
  async follow(draw, signal) {
    const changed = oncePerFrame(() => signal.aborted || draw());
    this.#changed = changed;
    const id = this.record.run_id;
    for (let round = 0; this.isRunning && !signal.aborted; round++) {
      if (round > 0) await new Promise((resolve) => setTimeout(resolve, pollInterval));
      try {
        await this.#listen(changed, signal);
        this.#adopt(await get(`runs/${encodeURIComponent(id)}`));
        this.isCutOff = false;
      } catch (error) {
        if (error instanceof ApiError && error.status >= 400 && error.status < 500) throw error;
        this.isCutOff = true;
      }
      changed();
    }
  }

  /** Takes in a run's events, which start from its beginning. One of another process has none. @param {() => void} changed @param {AbortSignal} signal */
  async #listen(changed, signal) {
    let isFirst = true;
    for await (const steps of progressOf(this.record.run_id, signal)) {
      if (isFirst) [this.log, this.isCutOff, isFirst] = [[], false, false];
      for (const step of steps) this.#advance(step);
      changed();
    }
  }

  /** @param {RunRecord} record */
  #adopt(record) {
    this.record = record;
    if (record.log) this.log = record.log;
    const nodes = Object.entries(record.result?.nodes ?? {});
    if (nodes.length > 0) this.nodes = new Map(nodes);
  }

  /** @param {Progress} step */
  #advance({ tenant, node: id = "", source, sources, status, rows, log }) {
    if (log) {
      this.log.push(log);
      return;
    }
    const node = this.nodes.get(id) ?? { status: "running", rows: 0 };
    this.nodes.set(id, node);
    if (source) {
      node.sources ??= Object.create(null);
      if (node.sources) node.sources[tenant && this.record.tenants ? `${tenant}/${source}` : source] = { status, rows };
      this.sourceCounts.set(id, sources ?? 0);
    } else {
      const key = `${tenant}\n${id}`;
      node.rows += rows - (this.#rows.get(key) ?? 0);
      node.status = status;
      this.#rows.set(key, rows);
    }
  }
}
