// Shapes shared by the stage's files. Python's side is buffers.py, scene.py, blocks.py and marks.py.

declare const Plotly: any;

/** A block or a mark, as Python described it. */
type Spec = Record<string, any>;

interface Buffer {
  values: any;
  shape: number[];
  by: ("step" | "threshold")[];
}

/** Gives a recoded buffer's values. */
type Decoder = (bytes: Uint8Array, type: string, coding: Spec, known: Map<string, Buffer>) => unknown;

interface Scene {
  root: Spec;
  steps: Buffer;
  times: Buffer;
  first_frame: number;
  threshold: number;
  thresholdValue: number;
  subject: string;
  run: string;
  opens_at_start: boolean;
  plays: boolean;
  opens_at_top: boolean;
  facts: Record<string, unknown>;
  more: "now" | "at rest" | null;
  training: boolean;
  presenting: boolean;
  step_in_address: boolean;
  answered: string | null;
  /** Before asking for what comes at rest. */
  restSeconds: number;
  status: Status | null;
  /** From `Prefetches.renewed`. */
  prefetch: { offered: string | null; kept: string | null; gesture: string | null };
}

interface Move {
  gesture: string;
  changes: Spec;
  first: boolean; // of its gesture
  early: boolean; // its picture has been shown already
}

/** From `session.status`. */
interface Status {
  number: number;
  secret: string;
  query: string;
  isBare: boolean;
  details: boolean;
  hasFile: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

/** What shell/tab.js offers the stage. `step` is the paused one, or null. */
interface Tab {
  /** With its style and Plotly in place. */
  stageModule: () => Promise<typeof import("./stage.js") & typeof import("./store.js")>;
  tell: (status: Status) => void;
  /** While the stage has changes that the server has not answered, Undo and the menu wait. */
  expectAnswer: (expected: boolean) => void;
  inOrder: (act: () => void) => void;
  /** This page, at the paused step. */
  linkTo: (query: string) => string;
  step: number | null;
}
declare var logregTab: Tab;

/** What is on show. `frame` counts recorded steps; `glide` is the share of the way to the next one. */
interface Cursor {
  frame: number;
  firstFrame: number;
  glide: number;
  threshold: number;
  /** Whether the run is playing, or being stepped through. */
  stepping: boolean;
}

/** A chart's plot area: data to pixels, with its edges and colours. */
interface Plot {
  context: CanvasRenderingContext2D;
  x: (value: number) => number;
  y: (value: number) => number;
  /** Pixels to data, within the plot area. */
  dataAt: (pixel: Point) => Point;
  left: number;
  top: number;
  width: number;
  height: number;
  ratio: number;
  textSize: number;
  colour: (name: string) => string;
}

type Point = [number, number];

/** What lies over a chart and can be touched. */
interface Overlay {
  paint: (plot: Plot, spec: Spec, cursor: Cursor) => void;
}

interface View {
  element: HTMLElement;
  update: (spec: Spec) => void;
  paint?: (cursor: Cursor) => void;
  remove?: () => void;
}
