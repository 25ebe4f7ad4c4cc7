/** What the server's commands need from the program that runs them. */
export interface ServerEnvironment {
  /** The user's data folder. */
  readonly home: string;
  /** Resolves with the signal's name when the process is asked to end, by any signal but `ignored`. */
  stopped(ignored?: string): Promise<string>;
}
