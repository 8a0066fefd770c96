// The other side's code is not read. It is taken to send any request that this side handles.
import { data, listen, presume, serve, work } from 'toolflow/model';

type Handler = (...args: unknown[]) => unknown;

class Connection {
  static readonly keeps = ['onRequest'];
  readonly #handlers: Handler[] = [];

  onRequest(_type: unknown, handler: Handler): object {
    this.#handlers.push(handler);
    return data();
  }

  onNotification(_type: unknown, listener: Handler): object {
    return listen(listener);
  }

  onError(listener: Handler): object {
    return listen(listener);
  }

  onClose(listener: Handler): object {
    return listen(listener);
  }

  async sendRequest(...sent: unknown[]): Promise<unknown> {
    for (const handler of this.#handlers)
      await presume('the other side sends this request before it answers', () => serve(handler));
    return await work(...sent);
  }
}

export const createMessageConnection = (): Connection => new Connection();
