/** Runs asynchronous jobs one at a time, in the order that they come. A job that fails does not stop the next. */
export class SerialQueue {
  private last: Promise<unknown> = Promise.resolve()

  run<T>(job: () => T | Promise<T>): Promise<T> {
    const result = this.last.then(job)
    this.last = result.catch(() => {})
    return result
  }
}
