export default function pDefer<T>(): PromiseWithResolvers<T> {
  return Promise.withResolvers<T>();
}
