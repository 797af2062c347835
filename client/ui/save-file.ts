/** Gives a file to the browser to download. */
export function saveFile(file: File): void {
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: file.name }).click()
}
