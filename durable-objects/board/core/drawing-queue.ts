import { SerialQueue } from '../../serial-queue.ts'

/**
 * Gives the jobs that use the outline their turns, one at a time. A writer keeps other writers out until it is done, but
 * may let readers pass while it waits for the studio.
 */
export class DrawingQueue {
  private readonly writers = new SerialQueue()
  private readonly turns = new SerialQueue()
  private endWritersTurn = (): void => {}

  read<T>(job: () => T | Promise<T>): Promise<T> {
    return this.turns.run(job)
  }

  write<T>(job: () => T | Promise<T>): Promise<T> {
    return this.writers.run(async () => {
      await this.takeWritersTurn()
      try {
        return await job()
      } finally {
        this.endWritersTurn()
      }
    })
  }

  /** For the writer whose turn it is, while the outline has no change of its own. */
  async letReadersPass<T>(wait: () => Promise<T>): Promise<T> {
    this.endWritersTurn()
    try {
      return await wait()
    } finally {
      await this.takeWritersTurn()
    }
  }

  private takeWritersTurn(): Promise<void> {
    return new Promise((start) => {
      void this.turns.run(
        () =>
          new Promise<void>((end) => {
            this.endWritersTurn = end
            start()
          }),
      )
    })
  }
}
