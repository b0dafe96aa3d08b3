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
}

type View = { fen: string; legal: Step[]; check?: boolean } & (
  | { report: undefined; problem: string }
  | { report: PositionReport; verdict: string; explanation: string; costs: string[]; line: Step[] }
);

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
  advice: string | null;
  situation: string;
  cost: string;
}

interface GameReview {
  title: string;
  problem?: string;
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
  rule: number;
  title: string;
  idea: string;
  diagram: Diagram;
  line: (Step & { diagram: Diagram })[];
}

interface Textbook {
  introduction: string;
  phases: { title: string; idea: string; lessons: Lesson[] }[];
}

interface Upload {
  bytes: Blob;
  /** A file's; empty for pasted text, as is the encoding. */
  name: string;
  encoding: string;
}
