// A service is found by its key where the binding is known, and else by its declared type, as injected ones are.
import {
  byType,
  data,
  hooksOf,
  instanceOf,
  isClass,
  isKnown,
  keysNeededBy,
  made,
  perhaps,
  serve,
} from 'toolflow/model';

type Class = new (...args: never[]) => unknown;
type Provide = () => unknown;
type Activate = (context: object, service: unknown) => unknown;
type Bind = (key: unknown) => Binding;
type Register = (first: Bind & { bind: Bind }, ...rest: unknown[]) => unknown;

const contextOf = (container: Container): object => ({
  container,
  get: (key: unknown) => container.get(key),
  getAsync: (key: unknown) => container.getAsync(key),
});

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
    return this.#provide(() => make(contextOf(this.#container)));
  }

  toResolvedValue(make: (...needed: unknown[]) => unknown, keys: unknown[] = []): this {
    this.#container.need(this.#key, keys);
    return this.#provide(() => make(byType(), byType(), byType()));
  }

  /** What the handler gives stands in for the service. */
  onActivation(handle: Activate): this {
    return this.toDynamicValue((context) => handle(context, byType()));
  }

  inSingletonScope = (): this => this;
  inTransientScope = this.inSingletonScope;
  inRequestScope = this.inSingletonScope;
  when = this.inSingletonScope;
  whenDefault = this.inSingletonScope;
  whenNamed = this.inSingletonScope;
  whenTagged = this.inSingletonScope;
  whenTargetNamed = this.inSingletonScope;
  whenTargetTagged = this.inSingletonScope;

  toFactory(make: (context: object) => unknown): this {
    return this.toDynamicValue(make);
  }

  toService(key: unknown): void {
    this.#container.need(this.#key, [key]);
    this.#provide(() => this.#container.get(key));
  }
}

export class Container {
  readonly #providers = new Map<unknown, Provide[]>();
  readonly #needs = new Map<unknown, unknown[]>();
  readonly #handlers = new Map<unknown, Activate[]>();

  provide(key: unknown, provide: Provide): void {
    if (isKnown(key)) this.#providers.set(key, [...(this.#providers.get(key) ?? []), provide]);
  }

  need(key: unknown, keys: unknown[]): void {
    this.#needs.set(key, [...(this.#needs.get(key) ?? []), ...keys]);
  }

  onActivation(key: unknown, handle: Activate): void {
    this.#handlers.set(key, [...(this.#handlers.get(key) ?? []), handle]);
  }

  bind(key: unknown): Binding {
    return new Binding(this, key);
  }

  rebind(key: unknown): Binding {
    return this.bind(key);
  }

  load(...modules: ContainerModule[]): void {
    const bind = (key: unknown): Binding => this.bind(key);
    const onActivation = (key: unknown, handle: Activate): void => this.onActivation(key, handle);
    // Version 7 passes an object where earlier ones passed `bind` itself.
    for (const { register } of modules)
      register(
        (data<boolean>() ? bind : { bind, onActivation }) as Bind & { bind: Bind },
        data(),
        data(),
        bind,
        data(),
        onActivation,
      );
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
    const service = await this.get(key);
    await this.#prepare(key, isClass(key) && !this.#found(key) ? instanceOf(key) : service);
    return service;
  }

  /** Only the calls that give a promise wait for a service, and for all that it needs, to be ready. */
  async #prepare(key: unknown, service: unknown): Promise<void> {
    for (const needed of [...keysNeededBy(service, 'inject', 'multiInject'), ...(this.#needs.get(key) ?? [])])
      await perhaps('what the service needs is made now', () => serve(() => this.getAsync(needed)));
    for (const hook of hooksOf(service, 'postConstruct')) await perhaps('the service is made now', hook);
    for (const handle of this.#handlers.get(key) ?? [])
      await perhaps('the service is made now', () => handle(contextOf(this), service));
  }

  /** Code that was not traced can have bound more, so those of the declared type count too. */
  getAll(key: unknown): unknown[] {
    const found = this.#found(key);
    return found && data<boolean>() ? found.map((provide) => provide()) : byType();
  }

  async getAllAsync(key: unknown): Promise<unknown[]> {
    const services = await Promise.all(this.getAll(key));
    for (const service of services) await this.#prepare(key, service);
    return services;
  }

  getNamed = (): unknown => byType();
  getNamedAsync = (key: unknown): unknown => this.getAsync(key);
  getTaggedAsync = this.getNamedAsync;
  getAllNamedAsync = (key: unknown): unknown => this.getAllAsync(key);
  getAllTaggedAsync = this.getAllNamedAsync;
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
