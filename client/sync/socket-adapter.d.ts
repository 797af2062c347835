import type { TLPersistentClientSocket } from '@tldraw/sync'

/** The socket that `useSync` makes for itself. tldraw exports it, but leaves it out of its published types. */
declare module '@tldraw/sync' {
  export class ClientWebSocketAdapter implements TLPersistentClientSocket {
    constructor(getUri: () => Promise<string>)
    readonly isDisposed: boolean
    readonly _ws: WebSocket | null
    connectionStatus: TLPersistentClientSocket['connectionStatus']
    sendMessage(message: object): void
    onReceiveMessage(listener: (message: object) => void): () => void
    onStatusChange: TLPersistentClientSocket['onStatusChange']
    restart(): void
    close(): void
  }
}
