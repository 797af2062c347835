/** Never settles if the person cancels. */
export function pickFiles(multiple: boolean): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple })
  input.click()
  return new Promise((resolve) => input.addEventListener('change', () => resolve([...input.files!])))
}
