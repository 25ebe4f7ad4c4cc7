import type { Readable, Writable } from "node:stream";

/** The parts of Node's `process` that the front ends use, signals included. It is handed in, so a test can fake it. */
export interface System extends Pick<NodeJS.Process, "on" | "once" | "off" | "listeners" | "removeAllListeners"> {
  readonly stdin: Readable & { readonly isTTY?: boolean; setRawMode(isRaw: boolean): unknown };
  readonly stdout: Writable & { readonly isTTY?: boolean; readonly columns?: number; readonly rows?: number };
  readonly stderr: Writable;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform: string;
  readonly pid: number;
  /** Missing on Windows. */
  getuid?(): number;
  kill(pid: number, signal: string): unknown;
}
