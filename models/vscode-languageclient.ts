// The server's code is not read. It is taken to send any request that the client handles.
import { assume, isKnown, listen, presume, serve, work } from 'toolflow/model';

type Handler = (...args: unknown[]) => unknown;
interface ClientOptions {
  middleware?: { sendRequest?: Handler; workspace?: { configuration?: Handler } };
}

/** The client itself answers this request, with a message that waits for a person. */
const NO_MESSAGE = 'the language server sends no `window/showMessageRequest` before it answers';

const disposable = (): object => ({ dispose: (): void => {} });

export class LanguageClient {
  static readonly keeps = ['onRequest'];
  readonly #handlers: Handler[] = [];
  readonly #server: unknown;
  readonly #options: ClientOptions | undefined;

  /** The id that comes before the name can be left out. */
  constructor(_first: string, second: unknown, third: unknown, fourth?: unknown) {
    const hasId = typeof second === 'string';
    this.#server = hasId ? third : second;
    this.#options = (hasId ? fourth : third) as ClientOptions | undefined;
  }

  async start(): Promise<void> {
    if (typeof this.#server === 'function' && isKnown(this.#server)) await this.#server();
    assume(NO_MESSAGE);
    await work();
  }

  restart(): Promise<void> {
    return this.start();
  }

  onRequest(_type: unknown, handler: Handler): object {
    this.#handlers.push(handler);
    return disposable();
  }

  onNotification(_type: unknown, listener: Handler): object {
    return listen(listener);
  }

  async sendRequest(type: unknown, params?: unknown, token?: unknown): Promise<unknown> {
    const middleware = this.#options?.middleware?.sendRequest;
    return await (middleware && isKnown(middleware)
      ? middleware(type, params, token, () => this.#exchange(params, token))
      : this.#exchange(params, token));
  }

  async #exchange(...sent: unknown[]): Promise<unknown> {
    for (const handler of this.#handlers)
      await presume('the server sends this request before it answers', () => serve(handler));
    const configuration = this.#options?.middleware?.workspace?.configuration;
    if (configuration && isKnown(configuration))
      await presume('the server asks for settings before it answers', () => serve(configuration));
    assume(NO_MESSAGE);
    return await work(...sent);
  }
}

export { LanguageClient as BaseLanguageClient };
