// What the client needs from a WebSocket. The import `#socket` (see package.json) is node-socket.ts under Node,
// and browser-socket.ts anywhere else.

/** Why a socket could not be opened, as far as the platform tells. A browser tells nothing. */
export type OpenFailure = HttpFailure | NetworkFailure | ProxyFailure;

/** The answer was not a WebSocket's. */
export interface HttpFailure {
  readonly kind: "http";
  readonly status: number;
  readonly retryAfterMs?: number;
  readonly location?: string;
}

/** There was no answer in HTTP. */
export interface NetworkFailure {
  readonly kind: "network";
  readonly detail: string;
  readonly code?: string;
}

/** The failure was the proxy's, before it had made a tunnel to the server. */
interface ProxyFailure {
  readonly kind: "proxy";
  readonly failure: HttpFailure | NetworkFailure;
}

/** What a socket reports. None of these is called before `OpenSocket` has returned. */
export interface SocketListener<Failure = OpenFailure> {
  opened(): void;
  /** Followed by `closed`. It means nothing once the socket has opened. */
  failed(failure: Failure): void;
  message(text: string): void;
  /** A ping or pong frame has arrived. */
  controlFrame(): void;
  /** Called once, and last, however the socket ended. */
  closed(): void;
}

export interface Socket {
  readonly isOpen: boolean;
  send(text: string): void;
  /** Sends a ping frame. It is missing where the platform cannot. */
  ping?(): void;
  /** Starts the closing handshake. */
  close(): void;
  /** Ends the socket without waiting for the server. */
  terminate(): void;
}

export type OpenSocket = (url: string, listener: SocketListener) => Socket;
