// What the bridge in viewer/wasm is asked, and what it answers.

export type Triple = [x: number, y: number, z: number];
export type Game = "paradise" | "burnout3" | "sims3";
export type Layer =
  "render" | "lod" | "props" | "backdrop" | "collision" | "zones" | "routing" | "terrain";

export const NO_UNIT = -1;
export const NO_PART = 0xffffffff;

export type FileEntry = [number: number, name: string, size: number];

export interface Input {
  name: string;
  /** Null if the input is the folder "". */
  file: FileEntry | null;
  folders: Record<string, { files: FileEntry[]; folders: string[] }>;
}

export interface Zone {
  id: string;
  name: string | null;
  corners: Triple[];
}

export interface World {
  game: Game;
  platform: string;
  title: string;
  remark: string | null;
  summary: Record<string, number>;
  layers: Layer[];
  defaultLayers: Layer[];
  units: number[];
  zones: Zone[];
  streams: boolean;
  hasSplits: boolean;
  hasGraph: boolean;
  terrainSamples: number;
}

export interface Finding {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  consequence: string;
  remedy: string;
  unit?: number;
  x?: number;
  z?: number;
}

/** No layers mean those that a player sees, and no units mean all. */
export interface Selection {
  layers: Layer[];
  units: number[];
  lod?: number;
}

export interface SceneNode {
  name: string;
  mesh: number;
  unit: number;
  transform: [x: Triple, y: Triple, z: Triple, origin: Triple];
}

export type Wrap = "repeat" | "mirror" | "clamp";

export interface SceneMaterial {
  name: string;
  colour: [...Triple, alpha: number];
  image: number | null;
  normalImage: number | null;
  wrapU: Wrap;
  wrapV: Wrap;
  alphaMode: "opaque" | "mask" | "blend";
  alphaCutoff: number;
  doubleSided: boolean;
}

export interface Outline {
  nodes: SceneNode[];
  meshes: { name: string; materials: (number | null)[] }[];
  materials: SceneMaterial[];
  images: string[];
}

export interface Primitive {
  /** The indices that one element takes. */
  topology: 1 | 2 | 3;
  positions: Float32Array;
  normals: Float32Array | null;
  uvs: Float32Array | null;
  colours: Uint8Array | null;
  indices: Uint32Array;
}

export interface Pixels {
  width: number;
  height: number;
  rgba: Uint8Array;
}

export interface Link {
  /** An index into the world's zones. */
  zone: number;
  render: boolean;
  immediate: boolean;
  /** The game holds only the unit's coarse meshes. */
  coarse: boolean;
}

export interface Located {
  zone: number | null;
  links: Link[];
  /** What the game holds there. */
  bytes: number;
}

export interface Graph {
  links: { type: string; colour: number; ends: Float32Array; parts: Uint32Array }[];
  lone: Float32Array | null;
  partCount: number;
}

export interface Vertex {
  number: number;
  position: Triple;
  kind: number;
  kindName: string;
  part: number | null;
  paths: { to: number; type: string }[];
}

export interface Splits {
  /** For each, its least and its greatest corner. */
  planes: Float32Array;
  axes: Uint8Array;
  depths: Uint8Array;
}

export interface Requests {
  open: [Input, { world: World } | { choices: string[] }];
  check: [Input, unknown];
  sample: [{ game: Game }, unknown];
  export: [Selection & { name: string }, unknown];
  scene: [Selection, Outline];
  /** By index into the last scene's. */
  contents: [
    { meshes: number[]; images: number[]; longestSide: number },
    { meshes: Primitive[][]; images: (Pixels | null)[] },
  ];
  splits: [Selection, Splits];
  locate: [{ at: Triple }, Located];
  ground: [{ at: Triple }, { height: number | null }];
  raycast: [
    { unit: number; origin: Triple; direction: Triple },
    { hit: { distance: number; normal: Triple; surface: number; tag: number } | null },
  ];
  inspect: [{ unit: number; name: string }, { record: object | null }];
  graph: [object, Graph];
  vertex: [{ at: Triple; reach: number }, { vertex: Vertex | null }];
  route: [
    { from: Triple; to: Triple; driving: boolean },
    { length: number | null; points: Float32Array },
  ];
}

export type RequestName = keyof Requests;
export type Question<Name extends RequestName> = Requests[Name][0];
export type Answer<Name extends RequestName> = Requests[Name][1] & { findings: Finding[] };
