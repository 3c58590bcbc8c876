// The parts of the server's answers that the playground reads.

type Vector = number[];

export interface Problem {
  status: number;
  detail: string;
  errors?: { pointer: string; detail: string }[];
}

export interface Pose {
  matrix: number[][];
  maps: string;
  axes: string;
}

export interface Report {
  warnings: string[];
  bounds: { min: Vector; max: Vector } | null;
  timings_ms: { total: number };
  views: { camera: { pose: Pose } }[];
}

export interface Rendering {
  outputs: Record<string, string>;
  report: Report;
}

export interface Job {
  id: string;
  status: "queued" | "running" | "succeeded" | "failed" | "cancelled";
  progress: number;
  created_at: string;
  started_at: string | null;
  finished_at: string | null;
  outputs: Record<string, string>;
  warnings: string[];
  error: Problem | null;
}

export interface Grade {
  pass: boolean;
  message: string;
  bad_pixels?: number;
  allowed_bad_pixels?: number | null;
  max_error?: number | null;
  psnr?: number | null;
  ssim?: number | null;
  diagnosis: { mistakes: string[]; explains: number; hint: string }[];
  images?: { label: string; url: string }[];
}

export interface Face {
  object_id: number;
  face_id: number;
}

export interface Light {
  L: Vector;
  R: Vector;
  n_dot_l: number;
  r_dot_v: number;
  n_dot_h: number;
  blocked_by: Face | null;
  diffuse: Vector;
  specular: Vector;
}

export interface Shading {
  N: Vector;
  V: Vector;
  emission: Vector;
  ambient: Vector;
  lights: Light[];
  clamped?: Vector;
  from_emitters?: Vector;
  from_patches?: Vector;
  local: Vector;
}

export interface Hit extends Face {
  distance: number;
  distance_from_center?: number;
  position: Vector;
  side: string;
  shading: Shading;
}

export interface Ray {
  kind: string;
  origin: Vector;
  direction: Vector;
  share: Vector;
  abridged?: boolean;
  hit?: Hit | null;
  bounces?: Ray[];
  color: Vector;
}

export interface Patch extends Face {
  patch: number;
  position: Vector;
  area: number;
  direct: Vector;
  indirect: Vector;
}

export interface Sample {
  at: number[];
  faces?: (Face & { status: string; plane: number[]; depth: number; depth_step: number })[];
  faces_left_out?: number;
  vertices?: { position: Vector; normal: Vector; weight: number; shading?: Shading }[];
  patch?: Patch | null;
  sources?: (Patch & { form_factor: number; light: Vector })[];
  ray: Ray;
}

export interface Explanation extends Face {
  x: number;
  y: number;
  color: number[];
  depth: number | null;
  samples: Sample[];
}
