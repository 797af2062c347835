type Owner = Record<string, (...args: unknown[]) => unknown>

/** Calls a method of a binding. Over RPC a method may be a property's property, so its name is a path such as `access.confirm`. */
export function callMethod(binding: object, method: string, args: unknown[]): unknown {
  const path = method.split('.')
  const name = path.pop()!
  return (path.reduce<unknown>((owner, key) => (owner as Owner)[key], binding) as Owner)[name]!(...args)
}

/** An object that hands each call of a method, at any depth, to `onCall`. */
export function interceptCalls<Binding>(onCall: (method: string, args: unknown[]) => unknown): Binding {
  const memberOf = (prefix: string, key: string | symbol): unknown =>
    key === 'then' || typeof key === 'symbol'
      ? undefined
      : new Proxy(onCall, {
          get: (_, next) => memberOf(`${prefix}${key}.`, next),
          apply: (_, _this, args) => onCall(prefix + key, args),
        })
  return new Proxy({}, { get: (_, key) => memberOf('', key) }) as Binding
}
