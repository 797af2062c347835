/**
 * Sets an object's alarm, but never for the present millisecond. That may be the time of the alarm that is running,
 * which the runtime takes as no change, and the object is then not woken again.
 */
export const setAlarm = (storage: DurableObjectStorage, time: number): Promise<void> =>
  storage.setAlarm(Math.max(time, Date.now() + 1))
