/** What the server's commands need from the program that runs them. */
export interface ServerEnvironment {
  /** The user's data folder. */
  readonly home: string;
  /** Resolves with the signal's name when the process is next asked to end. */
  stopped(): Promise<string>;
}
