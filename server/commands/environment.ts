/** What the server's commands need from the program that runs them. */
export interface ServerEnvironment {
  /** The user's data folder. */
  readonly home: string;
  /** Resolves when the process is asked to end. */
  stopped(): Promise<void>;
}
