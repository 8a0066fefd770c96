// A service is found by its token where that is registered, and else by its declared type, as injected ones are.
import { byType, data, instanceOf, isKnown, made } from 'toolflow/model';

type Class = new (...args: never[]) => unknown;
interface Provider {
  useClass?: Class;
  useValue?: unknown;
  useFactory?(container: Container): unknown;
  useToken?: unknown;
}

class Container {
  readonly #providers = new Map<unknown, Provider[]>();

  register(token: unknown, given: Provider | Class): this {
    const provider = typeof given === 'function' ? { useClass: given } : given;
    if (isKnown(token)) this.#providers.set(token, [...(this.#providers.get(token) ?? []), provider]);
    return this;
  }

  registerSingleton(token: unknown, type?: Class): this {
    return this.register(token, type ?? (token as Class));
  }

  registerType(token: unknown, type: Class): this {
    return this.register(token, type);
  }

  registerInstance(token: unknown, instance: unknown): this {
    return this.register(token, { useValue: instance });
  }

  #provide({ useClass, useValue, useFactory, useToken }: Provider): unknown {
    if (useClass) return made(useClass) ?? instanceOf(useClass);
    if (useFactory) return useFactory(this);
    return useToken ? this.resolve(useToken) : useValue;
  }

  resolve(token: unknown): unknown {
    const provider = isKnown(token) ? this.#providers.get(token)?.at(-1) : undefined;
    return provider ? this.#provide(provider) : (made(token) ?? instanceOf(token as Class));
  }

  /** Code that was not traced can have registered more, so those of the declared type count too. */
  resolveAll(token: unknown): unknown[] {
    const found = isKnown(token) ? this.#providers.get(token) : undefined;
    return found && data<boolean>() ? found.map((provider) => this.#provide(provider)) : byType();
  }

  createChildContainer(): Container {
    return this;
  }
}

export const container = new Container();

const marks = () => (): void => {};

export { marks as injectable, marks as scoped, marks as singleton };
