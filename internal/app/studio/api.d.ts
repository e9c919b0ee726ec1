// What the JSON API sends, for the type checker. The Go types of the same names say what the fields mean.

type Mapping = { keys: string[]; items: Value[] };
type Value = null | string | { plain: string } | Value[] | Mapping;
type Path = string[];
type Point = { x: number; y: number };
type Positions = Record<string, Point>;

interface Edit {
  file: string;
  op: "set" | "insert" | "delete" | "rename";
  path: Path;
  value?: Value;
  after?: string[];
}

interface Field {
  name: string;
  doc: string;
  kind: string;
  required?: boolean;
  in_file?: boolean;
  options?: string[];
  default?: string;
  item?: Field;
  fields?: Field[];
}

interface NodeType {
  name: string;
  doc: string;
  role: "rows" | "sink" | "configurator" | "control";
  min_inputs: number;
  max_inputs: number;
  fields: Field[];
}

type Language = { flow: Field[]; param: Field[]; common: Field[]; types: NodeType[] };
type Project = { name: string; has_file: boolean; flows_folder: string; tenants: string[]; connections: string[]; variables: string[] };
type Link = { name: string; from: string; output: string; on?: string[]; implied?: boolean };
type Variable = { name: string; origin: string; set_by: string[]; used_by: string[] };
type FileView = { path: string; text: string; value: Value; version: string };

interface FlowNode {
  id: string;
  type: string;
  file: string;
  path: Path;
  lines: Record<string, number>;
  parent: string;
  body: string;
  inputs: Link[];
  after: Link[];
  outputs: string[];
  early: boolean;
  /** The page's own number for the node, which stays while its id and its place change. */
  serial: number;
}

interface Problem {
  file?: string;
  line?: number;
  node?: string;
  message: string;
  warning?: boolean;
  undeclared?: string;
  unused?: string;
}

interface View {
  path: string;
  name: string;
  nodes: FlowNode[];
  variables: Variable[];
  problems: Problem[];
  files: FileView[];
  layout: Positions;
  positions: Positions;
}

interface PlannedNode {
  id: string;
  skipped?: boolean;
  databases?: { name: string; address: string; last_data_point?: string; sql?: string; error?: string }[];
  sql?: string[];
}

interface Trial {
  problems: Problem[] | null;
  log: string[] | null;
  printed: Record<string, string[]>;
  variables: { name: string; kind: string; text: string }[] | null;
  nodes: PlannedNode[] | null;
  stopped_at: string;
  columns: Column[] | null;
  rows: (string | null)[][] | null;
  more: boolean;
  tables?: TableResult[];
  profile?: { rows: number; more: boolean; columns: ColumnProfile[]; steps: Step[] };
}

type Count = { label: string; count: number };
type ColumnProfile = Column & { nulls: number; distinct: number; min: string; max: string; histogram: Count[]; patterns: Count[] };
type Step = { title: string; reason: string; type: string; column?: string; value?: string };

type Column = { name: string; type: string };
type Table = { name: string; view?: boolean; columns: Column[] };
type Catalog = { tables: Table[]; more: boolean; sources?: string[]; source?: string };
type Connection = { tenant: string; name: string; string: string; driver: string };

type SourceResult = { status: string; rows: number; seconds?: number; error?: string };
type Lookback = { needed: string; source?: string; in_use?: string; recent: string };
type LogLine = { time: string; level: string; node?: string; message: string };
type RuleResult = { passed: boolean; checked: number; failed?: number };

type RowChanges = { inserted: number; updated: number; deleted: number };
type TableResult = RowChanges & { table: string; rows: number; ddl?: string[]; sources?: Record<string, RowChanges> };
type DifferentRow = { source: string; key: Record<string, unknown>; kind: string; columns: string[] | null };
type Proof = { run_id: string; started: string; verdict: string; wrong?: Record<string, number> };
type GridTable = {
  node: string;
  name: string;
  drift?: string[];
  changed: Record<string, number>;
  uncompared: Record<string, string | null>;
};

interface Comparison {
  table: string;
  source_rows: number;
  target_rows: number;
  missing: number;
  extra: number;
  changed: number;
  newer: number;
  repaired?: boolean;
  unread?: string[];
  different_rows: DifferentRow[] | null;
}

interface NodeResult {
  type?: string;
  status: string;
  rows: number;
  seconds?: number;
  message?: string;
  sources?: Record<string, SourceResult>;
  tables?: TableResult[];
  details?: { outputs?: Record<string, number>; rules?: Record<string, RuleResult>; [name: string]: unknown };
}

interface RunRecord {
  run_id: string;
  flow: string;
  path: string;
  tenant?: string;
  tenants?: string[];
  parent?: string;
  retry_of?: string;
  trigger: string;
  status: string;
  error?: string;
  started: string;
  seconds: number;
  rows: number;
  start?: string;
  end?: string;
  sources?: string[];
  params?: Record<string, unknown>;
  result?: {
    variables: Record<string, unknown>;
    nodes: Record<string, NodeResult>;
    warnings?: Problem[];
    lookback?: Lookback;
    comparisons?: Comparison[];
  };
  sql?: PlannedNode[];
  log?: LogLine[];
  order?: string[];
  mended_by?: string;
}

type Progress = { tenant?: string; node?: string; source?: string; sources?: number; status: string; rows: number; log?: LogLine };

interface FlowSummary {
  name: string;
  path: string;
  description: string;
  error?: string;
  warning?: string;
  mirrors?: boolean;
  schedule: { cron: string; timezone: string; tenants: string[] | null; paused: boolean; next: string[] | null } | null;
  runs: RunRecord[];
}

type Fleet = { path: string; flow: string; tenant: string; sources: number };

interface FleetSource {
  node: string;
  name: string;
  status: string;
  error?: string;
  loaded?: string;
  last_rows?: string;
  stale: boolean;
  state: string;
  proof?: Proof;
  cells: (SourceResult | null)[];
}

interface FleetView {
  fleets: Fleet[];
  chosen: Fleet | null;
  runs: RunRecord[];
  sources: FleetSource[];
  tables: GridTable[] | null;
  drift: string[];
  compared: string;
  lookback: Lookback | null;
}
