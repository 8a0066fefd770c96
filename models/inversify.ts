// A service is found by its key where the binding is known, and else by its declared type, as injected ones are.
import { byType, data, instanceOf, isKnown, made } from 'toolflow/model';

type Class = new (...args: never[]) => unknown;
type Provide = () => unknown;
type Bind = (key: unknown) => Binding;
type Register = (first: Bind & { bind: Bind }, ...rest: unknown[]) => unknown;

class Binding {
  readonly #container: Container;
  readonly #key: unknown;

  constructor(container: Container, key: unknown) {
    this.#container = container;
    this.#key = key;
  }

  #provide(provide: Provide): this {
    this.#container.provide(this.#key, provide);
    return this;
  }

  to(type: Class): this {
    return this.#provide(() => instanceOf(type));
  }

  toSelf(): this {
    return this.to(this.#key as Class);
  }

  toConstantValue(value: unknown): this {
    return this.#provide(() => value);
  }

  toDynamicValue(make: (context: object) => unknown): this {
    const container = this.#container;
    return this.#provide(() => make({ container, get: (key: unknown) => container.get(key) }));
  }

  toResolvedValue(make: (...needed: unknown[]) => unknown): this {
    return this.#provide(() => make(byType(), byType(), byType()));
  }

  /** What the handler gives stands in for the service. */
  onActivation(handle: (context: object, service: unknown) => unknown): this {
    return this.toDynamicValue((context) => handle(context, byType()));
  }

  inSingletonScope = (): this => this;
  inTransientScope = this.inSingletonScope;
  inRequestScope = this.inSingletonScope;

  toFactory(make: (context: object) => unknown): this {
    return this.toDynamicValue(make);
  }

  toService(key: unknown): void {
    this.#provide(() => this.#container.get(key));
  }
}

export class Container {
  readonly #providers = new Map<unknown, Provide[]>();

  provide(key: unknown, provide: Provide): void {
    if (isKnown(key)) this.#providers.set(key, [...(this.#providers.get(key) ?? []), provide]);
  }

  bind(key: unknown): Binding {
    return new Binding(this, key);
  }

  rebind(key: unknown): Binding {
    return this.bind(key);
  }

  load(...modules: ContainerModule[]): void {
    const bind = (key: unknown): Binding => this.bind(key);
    // Version 7 passes an object where earlier ones passed `bind` itself.
    for (const { register } of modules)
      register((data<boolean>() ? bind : { bind }) as Bind & { bind: Bind }, data(), data(), bind);
  }

  loadSync(...modules: ContainerModule[]): void {
    this.load(...modules);
  }

  #found(key: unknown): Provide[] | undefined {
    return isKnown(key) ? this.#providers.get(key) : undefined;
  }

  get(key: unknown): unknown {
    const found = this.#found(key);
    let service = made(key);
    if (service) return service;
    // Names and tags choose among the bindings of one key, so it can be any of them.
    for (const provide of found ?? []) if (!service || data<boolean>()) service = provide();
    return service ?? byType();
  }

  async getAsync(key: unknown): Promise<unknown> {
    return await this.get(key);
  }

  /** Code that was not traced can have bound more, so those of the declared type count too. */
  getAll(key: unknown): unknown[] {
    const found = this.#found(key);
    return found && data<boolean>() ? found.map((provide) => provide()) : byType();
  }

  async getAllAsync(key: unknown): Promise<unknown[]> {
    return await Promise.all(this.getAll(key));
  }

  getNamed = (): unknown => byType();
  getTagged = this.getNamed;
  getAllNamed = this.getNamed;
  getAllTagged = this.getNamed;
  resolve = (type: Class): unknown => made(type) ?? instanceOf(type);
  createChild = (): Container => this;
}

export class ContainerModule {
  constructor(readonly register: Register) {}
}

export const injectable = () => (): void => {};
