// The shapes of the server's JSON.

/** For the side to move, or for the mover. */
interface Value {
  outcome: "win" | "draw" | "loss";
  mate_in: number | null;
}

interface Run extends Value {
  from: number;
  to: number;
  best: string | null;
}

/** A move, and the position it leads to. */
interface Step {
  uci: string;
  number: string;
  san: string;
  fen: string;
}

interface PositionReport extends Value {
  ladder: Run[];
  moves: (Value & { uci: string; san: string; zeroing: boolean; judgement: string })[];
  resets: number[];
  zugzwangs: number[];
  clock_effect: { plies_needed: number; plies_left: number } | null;
}

type View = { fen: string; legal: Step[]; check?: boolean; ending?: string | null } & (
  | { report: undefined; problem: string; can_analyse?: boolean; missing?: string }
  | {
      report: PositionReport;
      verdict: string;
      explanation: string;
      costs: string[];
      remarks: string[];
      fresh_line: Step[] | null;
      line: Step[];
    }
);

interface Finding {
  outcome: Value["outcome"] | null;
  at_least: Value["outcome"];
  at_most: Value["outcome"];
}

/** A verdict beyond the tables. */
interface Analysis {
  verdict: string;
  explanation: string;
  report: Finding & { moves: (Finding & { uci: string; san: string; keeps: boolean | null })[] };
  /** Each move's, in words. */
  worths: string[];
  line: Step[];
  is_final: boolean;
}

interface SliceCount {
  solved: number;
  slices: number;
}

interface JudgedMove {
  number: number;
  side: "white" | "black";
  written: string;
  uci: string;
  fen: string;
  clock: number;
  before: Value;
  after: Value;
  best: string;
  best_uci: string;
  judgement: string;
  moves_lost: number | null;
  spare: number | null;
  situation: string;
  cost: string;
}

type ValueMap = Record<string, Value>;

interface Sheet {
  name: string;
  title: string;
  columns: string[];
  rows: (string | number)[][];
  count: number;
}

interface Collection {
  in_tables: number;
  missing: string[];
  sheets: Sheet[];
  /** Only one that reaches a table has its text. */
  games: { title: string; text?: string | null; problem?: string }[];
}

interface BuildStatus {
  material: string;
  is_built: boolean;
  cost: string;
  may_build: boolean;
  running: { material: string; table: string; share: number } | null;
  failure: string | null;
}

interface GameReview {
  problem?: string | undefined;
  summary?: string[];
  moves?: JudgedMove[];
}

interface TableEntry {
  material: string;
  men: number;
  longest: number | null;
  sound: boolean;
}

type WinnerRecords = Record<string, { value: number; fen: string }>;
type Shares = Record<"wins" | "draws" | "losses" | "distinct_ladders", number>;

interface TableRecords {
  material: string;
  white: WinnerRecords | null;
  black: WinnerRecords | null;
  white_to_move: Shares;
  black_to_move: Shares;
}

interface Diagram {
  fen: string;
  area: string[];
  corner: string | null;
}

interface Practice {
  start: string;
  task: string;
  diagram: Diagram;
  white: boolean;
  legal: Step[];
  judgement: string | null;
  answer: Step | null;
  situation: string;
  warning: string | null;
  hints: string[] | null;
  advised: string | null;
}

interface Lesson {
  title: string;
  idea: string;
  diagram: Diagram;
  line: (Step & { diagram: Diagram; only?: boolean })[];
}

interface Topic {
  name: string;
  title: string;
  idea: string;
  examples: (Lesson & { drill: string })[];
}

interface Textbook {
  introduction: string;
  phases: { title: string; idea: string; lessons: (Lesson & { rule: number })[] }[];
}

interface Upload {
  bytes: Blob;
  /** A file's; empty for pasted text, as is the encoding. */
  name: string;
  encoding: string;
}
