import { EventEmitter } from 'node:events';

type Handler = (...args: unknown[]) => void;

class Emitter {
  static readonly keeps = ['on'];
  readonly #events = new EventEmitter();

  on = (type: string, handler: Handler): void => {
    this.#events.on(type, handler);
  };

  off = (): void => {};

  emit = (type: string, event: unknown): void => {
    this.#events.emit(type, event);
    this.#events.emit('*', type, event);
  };
}

export default function mitt(): Emitter {
  return new Emitter();
}
