/** Runs asynchronous jobs one at a time, in the order that they come. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve()

  take<T>(job: () => T | Promise<T>): Promise<T> {
    const result = this.last.then(job)
    this.last = result.catch(() => {})
    return result
  }
}
